package wire

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/araddon/dateparse"
)

// Transcripts pass through other programs, which spell times and numbers their own way.

// parseTime takes a time with no zone as UTC, which is what the client wrote. The result is zero
// for a time that is missing or ambiguous, or that no clock has shown and some formats cannot hold.
func parseTime(timestamp string) time.Time {
	const year2200 = 7_258_118_400
	at, err := time.Parse(time.RFC3339, timestamp)
	if err != nil && timestamp != "" {
		at = parseRespelledTime(timestamp)
	}
	if at.Unix() <= 0 || at.Unix() >= year2200 {
		return time.Time{}
	}
	return at.UTC()
}

func parseRespelledTime(timestamp string) time.Time {
	defer func() { _ = recover() }() // dateparse indexes past the end of some text that is no time
	at, err := dateparse.ParseStrict(timestamp)
	zone, offset := at.Zone()
	// The time package takes a zone whose abbreviation it does not know for UTC.
	if err != nil || offset == 0 && at.Location() != time.Local && zone != "" && zone != "UTC" && zone != "GMT" {
		return time.Time{}
	}
	return at
}

// scalar is the text of a number, or of a string, which may point into the line.
func (v value) scalar() string {
	switch text := v.peek(); {
	case text == "null":
		return ""
	case strings.Contains(text, `\`):
		return v.text()
	default:
		return strings.TrimSuffix(strings.TrimPrefix(text, `"`), `"`)
	}
}

// Time is zero for a record with none, or with one that cannot be read.
func (r *Record) Time() time.Time { return parseTime(r.timestamp()) }

func (r *Record) timestamp() string {
	if len(r.raw.Timestamp) == 0 {
		return r.raw.AuditTimestamp.scalar()
	}
	return r.raw.Timestamp.scalar()
}

// HasTimestamp tells a time that cannot be read from one that is missing.
func (r *Record) HasTimestamp() bool { return r.timestamp() != "" }

// maxNumber keeps sums from overflowing, whatever a transcript claims.
const maxNumber = 1 << 40

// integer reads 5, 5.0 and "5" alike, and null as 0.
func (v value) integer() (n int64, ok bool) {
	if n, err := strconv.Atoi(v.peek()); err == nil { // the client's own spelling, and far quicker to read
		return min(max(int64(n), -maxNumber), maxNumber), true
	}
	text := v.scalar()
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) {
		return 0, text == ""
	}
	return int64(min(max(number, -maxNumber), maxNumber)), true
}

// Timestamp reads nothing of a line but its time, which is zero if it has none.
func Timestamp(line []byte) time.Time { return parseTime(value(line).field("timestamp")) }
