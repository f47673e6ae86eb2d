package script

func (in *interpreter) evalCall(n *node) value {
	callee := n.kids[0]
	if !callee.is(attrNode) {
		return in.call(in.eval(callee), in.evalArguments(n.kids[1:]))
	}
	receiver := in.eval(callee.kids[0])
	args := in.evalArguments(n.kids[1:])
	if f, ok := receiver.lookup(callee.text); ok && f.kind == funcValue {
		return in.call(f, args)
	}
	if receiver.kind == libraryValue {
		return in.call(in.attribute(receiver, callee.text), args)
	}
	return in.method(receiver, callee.text, args)
}

func (in *interpreter) evalArguments(nodes []*node) arguments {
	var args arguments
	for i, n := range nodes {
		switch {
		case n.is(keywordNode):
			if args.named.object == nil {
				args.named = value{kind: dictValue, object: &object{}}
			}
			args.named.put(stringOf(n.text), in.eval(n.kids[0]))
		case n.is(spreadNode) && n.kids[0].is(forNode):
			args.positional = append(args.positional, in.spread(n.kids[0]))
		default:
			args.positional = append(args.positional, in.evalItems(nodes[i:i+1])...)
		}
	}
	return args
}

func (in *interpreter) call(f value, args arguments) value {
	switch {
	case f.kind == libraryValue:
		return in.callLibrary(f.text, args)
	case f.kind == classValue:
		instance := value{kind: instanceValue, object: &object{closure: f.closure}}
		in.callMember(instance, "__init__", args)
		return instance
	case f.kind != funcValue:
		in.callBack(args)
		return value{}
	case f.running:
		return value{}
	}
	outerFrame, outerFlow := in.frame, in.flow
	in.frame, in.flow, f.running = &frame{parent: f.closure}, flow{}, true
	in.bindParameters(f.function.kids[0].kids, args)
	in.eval(f.function.kids[1])
	result := in.returned
	if in.yielded != nil {
		result = listOf(in.yielded...)
	} else if result == library(Unknown) {
		result = value{}
	}
	in.frame, in.flow, f.running = outerFrame, outerFlow, false
	return result
}

func (in *interpreter) defineClass(n *node) {
	members := &frame{parent: in.frame}
	in.frame = members
	in.eval(n.kids[0])
	in.frame = members.parent
	in.frame.set(n.text, value{kind: classValue, object: &object{closure: members}})
}

func (in *interpreter) callMember(instance value, name string, args arguments) value {
	args.positional = append([]value{instance}, args.positional...)
	return in.call(instance.closure.variables[name], args)
}

func (in *interpreter) bindParameters(params []*node, args arguments) {
	for i, param := range params {
		var fallback *node
		switch {
		case param == nil:
			continue
		case param.is(spreadNode):
			in.bind(param.kids[0], listOf(args.positional[min(i, len(args.positional)):]...))
			continue
		case param.is(keywordNode):
			param, fallback = newNode(nameNode, param.text), param.kids[0]
		case param.is(assignNode) && param.kids[0] != nil:
			param, fallback = param.kids[0], param.kids[1]
		case param.is(pairNode) && param.kids[0] != nil:
			param = param.kids[0]
		}
		v := args.at(i, param.text)
		if v.kind == noneValue {
			v = in.eval(fallback)
		}
		in.bind(param, v)
	}
}

// callBack follows the functions that are handed to code which is not followed itself.
func (in *interpreter) callBack(args arguments) {
	for _, arg := range args.positional {
		if arg.kind == funcValue {
			in.call(arg, arguments{})
		}
	}
}
