package show

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// A Range is the turns from First to Last. The zero value holds none. It is a flag's value.
type Range struct{ First, Last int }

// Set reads "7", "7-10" or "7-".
func (r *Range) Set(text string) error {
	from, to, isRange := strings.Cut(text, "-")
	first, err := strconv.Atoi(from)
	last := first
	if isRange && to == "" {
		last = math.MaxInt
	} else if isRange && err == nil {
		last, err = strconv.Atoi(to)
	}
	switch {
	case err != nil:
		return errors.New("use a number or a range, such as 7, 7-10 or 7-")
	case first < 1:
		return errors.New("turns are counted from 1")
	case last < first:
		return errors.New("the range ends before it begins")
	}
	*r = Range{first, last}
	return nil
}

func (r Range) String() string {
	switch r.Last {
	case 0:
		return ""
	case r.First:
		return strconv.Itoa(r.First)
	case math.MaxInt:
		return fmt.Sprintf("%d-", r.First)
	}
	return fmt.Sprintf("%d-%d", r.First, r.Last)
}

// Type names the value in a flag's help.
func (Range) Type() string { return "range" }

func (r Range) holds(turn int) bool { return turn > 0 && r.First <= turn && turn <= r.Last }

// isOverview reports whether the whole session is shown in short, rather than some turns in full.
func (r *Report) isOverview() bool { return r.options.Turns == Range{} }
