// Package units words numbers, times, ids and paths the same way in findings and in reports.
package units

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/ingest/slashpath"
)

// Digits is n with no grouping, as for a line or a turn.
func Digits[N int | int64](n N) redact.Text { return redact.Text(strconv.FormatInt(int64(n), 10)) }

// Number groups the digits of n in thousands.
func Number[N int | int64](n N) redact.Text {
	digits := Digits(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count is a number and its noun, as in "1 file" and "1,200 files".
func Count[N int | int64](n N, noun redact.Text) redact.Text {
	switch {
	case n == 1:
	case strings.HasSuffix(string(noun), "ch"):
		noun += "es"
	case strings.HasSuffix(string(noun), "ry"):
		noun = redact.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Dollars shows cents, and does not pass off a small amount as none.
func Dollars(usd float64) redact.Text {
	if usd > 0 && usd < 0.005 {
		return "<$0.01"
	}
	whole, cents, _ := strings.Cut(strconv.FormatFloat(usd, 'f', 2, 64), ".")
	n, _ := strconv.ParseInt(whole, 10, 64) // the greatest int64 if out of range
	return "$" + Number(n) + "." + redact.Text(cents)
}

// Share is part of whole, from 0 to 1. Nothing has no parts.
func Share[N int | int64 | float64](part, whole N) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

// Percent shows a share with one decimal.
func Percent(share float64) redact.Text { return redact.Text(fmt.Sprintf("%.1f%%", 100*share)) }

// Change shows a rise or fall in whole percent, with its sign.
func Change(share float64) redact.Text {
	if math.Abs(share) < 0.005 {
		return "0%"
	}
	return redact.Text(fmt.Sprintf("%+.0f%%", 100*share))
}

// Tenths shows one decimal, and does not pass off a small amount as none.
func Tenths(x float64) redact.Text {
	if x > 0 && x < 0.05 {
		return "<0.1"
	}
	return redact.Text(fmt.Sprintf("%.1f", x))
}

// Bytes is a size in KB or MB.
func Bytes(bytes int64) redact.Text {
	if bytes < 1e6 {
		return redact.Text(fmt.Sprintf("%.1f KB", float64(bytes)/1e3))
	}
	return redact.Text(fmt.Sprintf("%.1f MB", float64(bytes)/1e6))
}

// Some names the first few items and counts the rest.
func Some[S ~string](items []S) S {
	const shown = 4
	if len(items) <= shown {
		return redact.Join(items, ", ")
	}
	return redact.Join(items[:shown-1], ", ") + " and " + S(Digits(len(items)-shown+1)) + " more"
}

// A Tally is how many there are of one thing.
type Tally struct {
	Count int
	Name  redact.Text
}

// Tallies counts each name, in the order of first mention.
func Tallies(names []redact.Text) (tallies []Tally) {
	index := map[redact.Text]int{}
	for _, name := range names {
		if _, seen := index[name]; !seen {
			index[name] = len(tallies)
			tallies = append(tallies, Tally{Name: name})
		}
		tallies[index[name]].Count++
	}
	return tallies
}

// Breakdown lists the tallies that are not zero, as in "1 high, 2 low".
func Breakdown(tallies []Tally) redact.Text {
	var parts []redact.Text
	for _, t := range tallies {
		if t.Count > 0 {
			parts = append(parts, Number(t.Count)+" "+t.Name)
		}
	}
	return redact.Join(parts, ", ")
}

// ShortID is as much of a session's id as `show` needs.
func ShortID(id redact.Text) redact.Text { return redact.Sprintf("%.8s", id) }

// PathEnd is the last n names of a path.
func PathEnd(path redact.Text, n int) redact.Text {
	return redact.Text(slashpath.End(string(path), n))
}
