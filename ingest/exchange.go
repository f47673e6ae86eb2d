package ingest

import (
	"maps"
	"slices"
	"strings"
)

// An Exchange is the text of a call and its result, which batches do not keep.
type Exchange struct {
	Arguments []Argument // in order of name
	Output    string     // as the model received it
}

// An Argument is one input of a call. A list or an object is given as JSON.
type Argument struct{ Name, Value string }

// Gist is the argument that best says what a call with no Subject was about.
func (e *Exchange) Gist() string {
	for _, name := range [...]string{"query", "skill", "subject", "description", "message", "plan", "status", "command"} {
		if i := slices.IndexFunc(e.Arguments, func(a Argument) bool { return a.Name == name }); i >= 0 {
			return e.Arguments[i].Value
		}
	}
	for _, argument := range e.Arguments {
		if !hasAnyPrefix(argument.Value, "[", "{") {
			return argument.Name + ": " + argument.Value
		}
	}
	return ""
}

// Exchanges goes back to the session's files for the text of some calls, by id.
func (s *Session) Exchanges(calls []Call) map[string]*Exchange {
	exchanges := make(map[string]*Exchange, len(calls))
	for _, call := range calls {
		exchanges[call.ID()] = &Exchange{}
	}
	if len(calls) == 0 {
		return exchanges
	}
	p := borrowPassageReader()
	defer p.giveBack()
	p.wants = func(string) bool { return true }
	p.take = func(passage Passage) bool {
		switch exchange := exchanges[passage.callID]; {
		case exchange == nil || passage.callID == "":
		case passage.Origin == FromCall:
			exchange.Arguments = argumentsOf(p.records.wire.Message.Content, passage.callID)
		case passage.Origin == FromResult && exchange.Output == "":
			exchange.Output = strings.Clone(passage.Text)
		}
		return true
	}
	p.readSession(s)
	return exchanges
}

func argumentsOf(blocks []wireBlock, callID string) (arguments []Argument) {
	var input map[string]rawJSON
	call := blocks[slices.IndexFunc(blocks, func(b wireBlock) bool { return b.ID == callID })]
	decode(alias(call.Input), &input)
	var texts textDecoder
	for _, name := range slices.Sorted(maps.Keys(input)) {
		value := alias(input[name])
		if strings.HasPrefix(value, `"`) {
			value = texts.text(input[name])
		}
		arguments = append(arguments, Argument{strings.Clone(name), strings.Clone(value)})
	}
	return arguments
}
