package source

import (
	"bytes"
	"encoding/json"
)

// A recordJoiner puts each record that a pretty-printer spread over many lines on one again,
// under the number of its first. Other lines pass through it.
type recordJoiner struct {
	visit func(Line) bool
	open  Line // the record so far, if it has any Text
}

func (j *recordJoiner) add(l Line) bool {
	if j.open.Text != nil {
		inside := l.indent > j.open.indent && len(j.open.Text)+len(l.Text) <= maxLineBytes
		closes := l.indent == j.open.indent && bytes.HasPrefix(l.Text, []byte("}"))
		if inside || closes {
			j.open.Text = append(j.open.Text, l.Text...)
			j.open.TooLong = j.open.TooLong || l.TooLong
			return inside || j.flush()
		}
		if !j.flush() { // it broke off, and must not take the next record with it
			return false
		}
	}
	if string(l.Text) != "{" {
		return j.visit(l)
	}
	j.open = l
	j.open.Text = []byte("{")
	return true
}

func (j *recordJoiner) flush() bool {
	record := j.open
	j.open = Line{}
	var compact bytes.Buffer
	if json.Compact(&compact, record.Text) == nil { // the decoder salvages what it can of any other
		record.Text = compact.Bytes()
	}
	return j.visit(record)
}
