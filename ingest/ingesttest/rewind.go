package ingesttest

import "bytes"

// Last is the record that the next one will follow.
func (t *Thread) Last() Record { return t.last }

// RewindTo makes the next prompt follow an earlier record, as /rewind does. The zero Record is the start.
func (s *Session) RewindTo(last Record) { s.last = last }

// ClearResults takes the results of earlier calls out of the context.
func (t *Thread) ClearResults(calls ...Call) Record {
	ids := make([]string, len(calls))
	for i, call := range calls {
		ids[i] = call.ID
	}
	return t.system("microcompact_boundary", object{"content", "Context microcompacted"},
		"microcompactMetadata", object{"trigger", "auto", "compactedToolIds", ids})
}

// CompactKeeping is Compact, but leaves the records from first on as they were.
func (t *Thread) CompactKeeping(summary string, first Record) Record {
	start, kept := len(t.data), object{"headUuid", first.UUID, "tailUuid", t.last.UUID}
	record := t.Compact(summary)
	const metadata = `"compactMetadata":{`
	segment := append(appendJSON([]byte(metadata+`"preservedSegment":`), kept), ',')
	t.data = append(t.data[:start], bytes.Replace(t.data[start:], []byte(metadata), segment, 1)...)
	return record
}
