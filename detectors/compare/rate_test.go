package compare

import (
	"math/rand/v2"
	"testing"

	"hushlint/detectors/redact"
)

// sessions is a sample of n sessions of ten turns, of which the first few have some findings each.
func sessions(n, affected, each int) (s sample) {
	for i := range n {
		if i >= affected {
			each = 0
		}
		s = s.plus(1, sampleOf(each, 10))
	}
	return s
}

func TestVerdicts(t *testing.T) {
	for name, tc := range map[string]struct {
		before, after sample
		want          redact.Text
	}{
		"a hook that failed in every session stops": {sessions(10, 10, 3), sessions(10, 0, 0), Lower},
		"and begins":                            {sessions(10, 0, 0), sessions(10, 10, 3), Higher},
		"half the findings in half the work":    {sessions(100, 40, 1), sessions(50, 20, 1), Similar},
		"the same count in a fifth of the work": {sessions(100, 15, 1), sessions(20, 15, 1), Higher},
		"one session's forty findings":          {sessions(10, 1, 40), sessions(10, 0, 0), TooFew},
		"one finding in a short stretch":        {sessions(500, 0, 0), sessions(3, 1, 1), TooFew},
		"three findings":                        {sessions(10, 3, 1), sessions(10, 0, 0), TooFew},
		"one quiet session since":               {sessions(10, 10, 9), sessions(1, 0, 0), TooFew},
		"nothing could be checked since":        {sessions(10, 10, 9), sample{}, Uncheckable},
	} {
		if got := tc.after.against(tc.before); got != tc.want {
			t.Errorf("%s: %s, want %s", name, got, tc.want)
		}
	}
}

func TestChanceSeldomPassesForAChange(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(n int) (s sample) {
		for range n {
			turns, findings := 1+random.IntN(30), 0
			if random.IntN(100) < turns {
				findings = 1 + random.IntN(12) // a burst
			}
			s = s.plus(1, sampleOf(findings, turns))
		}
		return s
	}
	const trials = 2000
	alarms := 0
	for range trials {
		if verdict := draw(20).against(draw(80)); verdict == Lower || verdict == Higher {
			alarms++
		}
	}
	if alarms > trials*3/100 {
		t.Errorf("%d of %d pairs with the same rate were said to differ", alarms, trials)
	}
}
