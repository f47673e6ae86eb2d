package units

import (
	"math"
	"testing"

	"hushlint/detectors/redact"
)

func TestWording(t *testing.T) {
	for _, tc := range []struct{ got, want redact.Text }{
		{Number(0), "0"},
		{Number(999), "999"},
		{Number(1000), "1,000"},
		{Number(-100), "-100"},
		{Number(-123456), "-123,456"},
		{Number(int64(math.MaxInt64)), "9,223,372,036,854,775,807"},

		{Count(1, "file"), "1 file"},
		{Count(0, "file"), "0 files"},
		{Count(1200, "damaged line"), "1,200 damaged lines"},
		{Count(2, "match"), "2 matches"},
		{Count(2, "entry"), "2 entries"},
		{Count(2, "day"), "2 days"},

		{Dollars(0), "$0.00"},
		{Dollars(0.0049), "<$0.01"},
		{Dollars(0.005), "$0.01"},
		{Dollars(999.999), "$1,000.00"},
		{Dollars(1234567.5), "$1,234,567.50"},

		{Breakdown(Tallies([]redact.Text{"Read", "Bash", "Read"})), "2 Read, 1 Bash"},
		{Breakdown([]Tally{{0, "high"}, {1200, "low"}}), "1,200 low"},

		{Percent(Share(1, 3)), "33.3%"},
		{Percent(Share(2.5, 2.5)), "100.0%"},
		{Percent(Share(0, 0)), "0.0%"},

		{Some[redact.Text](nil), ""},
		{Some([]redact.Text{"a", "b", "c", "d"}), "a, b, c, d"},
		{Some([]redact.Text{"a", "b", "c", "d", "e"}), "a, b, c and 2 more"},
	} {
		if tc.got != tc.want {
			t.Errorf("got %q, want %q", tc.got, tc.want)
		}
	}
}
