package wire

import "time"

// Timestamp reads nothing of a line but its time, which is zero if it has none.
func Timestamp(line []byte) time.Time { return parseTime(value(line).field("timestamp")) }
