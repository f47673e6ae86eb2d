package wire

import "strings"

// Condition says how a line could be read.
type Condition uint8

// The conditions of a line.
const (
	Intact    Condition = iota
	Recovered           // records were glued, padded or in an array, and all were read
	PartLost            // something was left over; whole records beside it were read
)

// maxFalseStarts bounds the work on a hostile line: each one may scan to its end.
// A real broken record has one for each object that was open where it was cut.
const maxFalseStarts = 64

// Decode visits the record that a line holds or, in a damaged line, every whole one.
func (d *Decoder) Decode(line []byte, visit func(*Record)) Condition {
	rest, r := value(line), &d.record
	if isArray := strings.HasPrefix(rest.peek(), "[") && rest.contains(`"sessionId"`); !isArray && d.decode(rest, r) {
		visit(r)
		return Intact
	}
	condition := Recovered
	for falseStarts := 0; falseStarts < maxFalseStarts; {
		start := objectStart(rest.peek())
		if strings.Trim(rest[:start].peek(), "\x00 \t\r\ufeff[,]") != "" {
			condition = PartLost
		}
		if rest = rest[start:]; len(rest) == 0 {
			return condition
		}
		length := rest.length()
		switch {
		case length == 0:
			condition, length = PartLost, 1
			falseStarts++
		case d.decode(rest[:length], r) && r.standsAlone():
			visit(r)
		default:
			condition = PartLost
		}
		rest = rest[length:]
	}
	return PartLost
}

// objectStart finds the next brace that a key follows, else the end of text.
// Inside a JSON string a quote would be escaped.
func objectStart(text string) int {
	for i := 0; ; i++ {
		next := strings.IndexByte(text[i:], '{')
		if next < 0 {
			return len(text)
		}
		i += next
		if strings.HasPrefix(strings.TrimLeft(text[i+1:], " \t"), `"`) {
			return i
		}
	}
}

// standsAlone tells a record from an object that was nested in a broken one.
func (r *Record) standsAlone() bool { return r.kind.anonymous || r.raw.Type != "" && r.SessionID != "" }
