package search

import (
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// An Exchange is the text of a call and its result.
type Exchange struct {
	wire.Arguments
	Output string // as the model received it
}

// Exchanges returns the text of some of a session's calls, by id.
func Exchanges(session *ingest.Session, calls []ingest.Call) map[string]*Exchange {
	exchanges := make(map[string]*Exchange, len(calls))
	for _, call := range calls {
		exchanges[call.ID()] = &Exchange{}
	}
	if len(calls) == 0 {
		return exchanges
	}
	var r *reader
	r = borrowReader(func(string) bool { return true }, func(passage wire.Passage) bool {
		switch exchange := exchanges[passage.CallID]; {
		case exchange == nil || passage.CallID == "":
		case passage.Origin == wire.FromCall:
			exchange.Arguments = r.record.Arguments(passage.CallID)
		case passage.Origin == wire.FromResult && exchange.Output == "":
			exchange.Output = passage.Text
		}
		return true
	})
	defer r.giveBack()
	r.readSession(session)
	return exchanges
}
