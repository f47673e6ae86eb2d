package search

import (
	"hushlint/ingest"
	"hushlint/ingest/source"
	"hushlint/ingest/wire"
)

// A place is a line of one of a session's files.
type place struct {
	file string
	line int
}

func placeOf(record ingest.Record) place {
	position := record.Position()
	return place{position.File, position.Line}
}

// Contents returns what each of the calls says of files' content, and the backups that the client has noted.
func Contents(session *ingest.Session, calls []ingest.Call) ([]wire.Content, []wire.BackupCopy, error) {
	contents := make([]wire.Content, len(calls))
	uses, results := map[place][]int{}, map[place][]int{}
	for i, call := range calls {
		at := placeOf(call.Record)
		uses[at] = append(uses[at], i)
		if result, _ := call.Result(); call.Outcome() == wire.Succeeded {
			at = placeOf(result.Record)
			results[at] = append(results[at], i)
		}
	}
	var backups []wire.BackupCopy
	err := eachRecord(session, func(at place, line []byte) bool { return uses[at] != nil || wire.MayHoldBackups(line) },
		func(at place, record *wire.Record) {
			backups = append(backups, record.BackupCopies()...)
			for _, i := range uses[at] {
				contents[i].ReadCall(record, calls[i].ID())
			}
		})
	if err != nil {
		return nil, nil, err
	}
	// A second pass, since the client can write a result before its call.
	err = eachRecord(session, func(at place, _ []byte) bool { return results[at] != nil }, func(at place, record *wire.Record) {
		for _, i := range results[at] {
			contents[i].ReadResult(record, calls[i].ID(), calls[i].Kind())
		}
	})
	return contents, backups, err
}

// eachRecord visits the records in the lines that are wanted, and those nested in them.
func eachRecord(session *ingest.Session, wanted func(place, []byte) bool, visit func(place, *wire.Record)) error {
	r := borrowReader(nil, nil)
	defer r.giveBack()
	for _, file := range session.Source.Files {
		err := r.lines.Each(file, nil, func(l source.Line) bool {
			if at := (place{file.Path, int(l.Number)}); wanted(at, l.Text) {
				r.decoder.Decode(l.Text, func(record *wire.Record) {
					visit(at, record)
					if nested, _ := record.Nested(); nested != nil {
						visit(at, nested)
					}
				})
			}
			return true
		})
		if err != nil {
			return err
		}
	}
	return nil
}
