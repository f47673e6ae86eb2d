// Package units words numbers, times and ids the same way in findings and in reports.
package units

import (
	"fmt"
	"strconv"
	"strings"
)

// Number groups the digits of n in thousands.
func Number[N int | int64](n N) string {
	digits := strconv.FormatInt(int64(n), 10)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Count is a number and its noun, as in "1 file" and "1,200 files".
func Count[N int | int64](n N, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	case strings.HasSuffix(noun, "ry"):
		noun = strings.TrimSuffix(noun, "y") + "ies"
	default:
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Dollars shows cents, and does not pass off a small amount as none.
func Dollars(usd float64) string {
	if usd > 0 && usd < 0.005 {
		return "<$0.01"
	}
	whole, cents, _ := strings.Cut(strconv.FormatFloat(usd, 'f', 2, 64), ".")
	n, _ := strconv.ParseInt(whole, 10, 64) // the greatest int64 if out of range
	return "$" + Number(n) + "." + cents
}

// Share is part of whole, from 0 to 1. Nothing has no parts.
func Share[N int | int64 | float64](part, whole N) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

// Percent shows a share with one decimal.
func Percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

// Some names the first few items and counts the rest.
func Some(items []string) string {
	const shown = 4
	if len(items) <= shown {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:shown-1], ", "), len(items)-shown+1)
}

// A Tally is how many there are of one thing.
type Tally struct {
	Count int
	Name  string
}

// Tallies counts each name, in the order of first mention.
func Tallies(names []string) (tallies []Tally) {
	index := map[string]int{}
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
func Breakdown(tallies []Tally) string {
	var parts []string
	for _, t := range tallies {
		if t.Count > 0 {
			parts = append(parts, Number(t.Count)+" "+t.Name)
		}
	}
	return strings.Join(parts, ", ")
}

// ShortID is as much of a session's id as `show` needs.
func ShortID(id string) string { return fmt.Sprintf("%.8s", id) }
