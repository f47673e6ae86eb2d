package compare

import (
	"math"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
)

// A Rate is findings, set against the turns in which they could have been found.
type Rate struct {
	Findings int      `json:"findings"`
	Turns    int      `json:"checkable_turns"`
	Per100   *float64 `json:"per_100_turns"` // nil if there is no such turn
	TooFew   bool     `json:"too_few"`       // turns, for the rate to mean much
}

// FewestTurns is the least from which a rate is judged: below it, one finding moves the rate by over 5.
const FewestTurns = 20

func newRate(findings, turns int) Rate {
	return Rate{findings, turns, ratio(100*float64(findings), turns), turns < FewestTurns}
}

func ratio[N ~float64](amount N, turns int) *N {
	if turns == 0 {
		return nil
	}
	return new(N(spend.Round(float64(amount) / float64(turns))))
}

// The verdicts on a rate, set against another.
const (
	Lower       redact.Text = "lower"
	Higher      redact.Text = "higher"
	Similar     redact.Text = "no clear change"
	TooFew      redact.Text = "too few to tell"
	Uncheckable redact.Text = "not checkable"
)

// A sample sums sessions' findings and turns, and the products from which their spread follows.
type sample struct {
	findings, turns                      int
	affected                             int // sessions with any finding
	findingsSquared, mixed, turnsSquared float64
}

func sampleOf(findings, turns int) sample {
	f, t := float64(findings), float64(turns)
	return sample{findings, turns, min(findings, 1), f * f, f * t, t * t}
}

// plus adds another sample, or with a sign of -1 takes it out.
func (s sample) plus(sign int, o sample) sample {
	k := float64(sign)
	return sample{
		s.findings + sign*o.findings, s.turns + sign*o.turns, s.affected + sign*o.affected,
		s.findingsSquared + k*o.findingsSquared, s.mixed + k*o.mixed, s.turnsSquared + k*o.turnsSquared,
	}
}

func (s sample) rate() Rate { return newRate(s.findings, s.turns) }

// against judges a sample's rate by another's, with a likelihood-ratio test of two Poisson rates. Findings come in
// bursts, so the evidence is divided by how much more they vary between sessions than chance would have them.
func (s sample) against(other sample) redact.Text {
	const (
		significant    = 6.63 // chance reaches it one time in a hundred, and a report judges dozens of detectors
		fewestAffected = 3    // sessions, on the side with the higher rate: what one or two do is their own
		enoughExpected = 5    // with fewer on a side, even a fall to none could be chance
	)
	both, least := s.plus(1, other), min(s.turns, other.turns)
	switch {
	case least == 0:
		return Uncheckable
	case least < FewestTurns || both.findings == 0:
		return TooFew
	}
	rate := float64(both.findings) / float64(both.turns)
	burst := max((both.findingsSquared-2*rate*both.mixed+rate*rate*both.turnsSquared)/float64(both.findings), 1)
	verdict, higher := Higher, s
	if float64(s.findings) < rate*float64(s.turns) {
		verdict, higher = Lower, other
	}
	switch differs := (s.deviance(rate)+other.deviance(rate))/burst >= significant; {
	case differs && higher.affected >= fewestAffected:
		return verdict
	case differs || rate*float64(least)/burst < enoughExpected:
		return TooFew
	}
	return Similar
}

func (s sample) deviance(rate float64) float64 {
	if s.findings == 0 {
		return 0
	}
	return 2 * float64(s.findings) * math.Log(float64(s.findings)/(rate*float64(s.turns)))
}
