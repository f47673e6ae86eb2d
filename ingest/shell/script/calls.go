package script

func (in *interpreter) define(params, body code) value {
	return value{kind: funcValue, object: &object{params: params, body: body, closure: in.frame}}
}

func (in *interpreter) evalCall(callee, list code) value {
	if n := len(callee) - 2; callee.at(n).is(".") {
		receiver, name, args := in.eval(callee[:n]), callee.last().text, in.evalArguments(list)
		if receiver.kind == libraryValue {
			return in.call(in.index(receiver, stringOf(name)), args)
		}
		return in.method(receiver, name, args)
	}
	return in.call(in.eval(callee), in.evalArguments(list))
}

func (in *interpreter) evalArguments(list code) arguments {
	if _, _, isGenerator := list.cut("for"); isGenerator {
		return arguments{positional: []value{in.eval(list)}}
	}
	args := arguments{named: newDict()}
	for _, item := range list.items() {
		if item.at(1).is("=") {
			args.named.put(stringOf(item[0].text), in.eval(item[2:]))
		} else if !item.at(1).is("*") || !item[0].is("*") {
			args.positional = append(args.positional, in.evalItems(item)...)
		}
	}
	if in.lang == JavaScript && args.positional != nil {
		args.named = args.positional[len(args.positional)-1]
	}
	return args
}

func (in *interpreter) call(f value, args arguments) value {
	switch {
	case f.kind == libraryValue:
		return in.callLibrary(f.text, args)
	case f.kind != funcValue:
		in.callBack(args)
		return value{}
	case f.running:
		return value{}
	}
	defer func(frame *frame, flow flow) { in.frame, in.flow, f.running = frame, flow, false }(in.frame, in.flow)
	in.frame, in.flow, f.running = newFrame(f.closure), flow{returned: none}, true
	for i, param := range f.params.items() {
		param, fallback, _ := param.cut("=")
		v := args.at(i, param.at(0).text)
		if param.at(0).is("*", "...") {
			param, v = param[len(param)-1:], tail(listOf(args.positional...), numberOf(i))
		} else if v == none {
			v = in.eval(fallback)
		}
		in.bind(param, v)
	}
	if !f.body.at(0).opens("{") {
		return in.eval(f.body)
	}
	if in.run(f.body[0].inner); in.returned == none {
		return value{}
	}
	return in.returned
}

// callBack follows the functions that are handed to code which is not followed itself.
func (in *interpreter) callBack(args arguments) {
	for _, arg := range args.positional {
		if arg.kind == funcValue {
			in.call(arg, arguments{})
		}
	}
}
