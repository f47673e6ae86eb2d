package search

import (
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// Accounts visits what the result of each call says of how it went. A call with no result is left out.
func Accounts(session *ingest.Session, calls []ingest.Call, visit func(ingest.Call, wire.Account)) error {
	answered := map[place][]ingest.Call{}
	for _, call := range calls {
		if result, ok := call.Result(); ok {
			at := placeOf(result.Record)
			answered[at] = append(answered[at], call)
		}
	}
	return eachRecord(session, func(at place, _ []byte) bool { return answered[at] != nil }, func(at place, record *wire.Record) {
		for _, call := range answered[at] {
			if account := record.Account(call.ID(), call.Outcome()); account != (wire.Account{}) {
				visit(call, account)
			}
		}
	})
}
