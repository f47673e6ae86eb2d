package compare

import (
	"cmp"
	"slices"
	"sort"
	"time"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/ingest"
)

// A Side is one of the things compared. A figure that nothing supports is nil.
type Side struct {
	Key      redact.Text `json:"key"` // empty where the transcript does not say
	Sessions int         `json:"sessions"`
	spend.Figures
	Findings       int        `json:"findings"`
	High           int        `json:"high_findings"`
	Per100Turns    *float64   `json:"findings_per_100_turns"`
	TooFew         bool       `json:"too_few"` // turns, for its rates to mean much
	CostPerTurnUSD *spend.USD `json:"cost_per_turn_usd"`

	MedianStartTokens    *float64 `json:"median_start_tokens"`
	MedianSessionTurns   *float64 `json:"median_session_turns"`
	MedianSessionMinutes *float64 `json:"median_session_minutes"`

	sum      spend.Sum
	turnsUSD spend.USD // of the turns that began here, whichever models worked on them
	stints   []*stint
}

// A stint is the part of one session that lies on one side.
type stint struct {
	side        *Side
	session     *ingest.SessionInfo
	turns       int
	first, last time.Time // of its responses
	startTokens int64     // if the session began on this side
	found       map[*detectors.Detector]int
}

// checkable reports whether the detector's silence on the stint would mean anything.
func (s *stint) checkable(c detectors.Coverage) bool {
	return !c.Missed(s.session) || s.found[c.Detector] > 0
}

// A tally shares responses and findings out among sides.
type tally struct {
	in      Input
	keyOf   func(event) string
	sides   []*Side
	byKey   map[string]*Side
	stints  map[stintKey]*stint
	stintOf map[*detectors.Reported]*stint
}

type stintKey struct {
	side    *Side
	session *ingest.SessionInfo
}

func newTally(in Input, keyOf func(event) string) *tally {
	t := &tally{in: in, keyOf: keyOf, byKey: map[string]*Side{}, stints: map[stintKey]*stint{}, stintOf: map[*detectors.Reported]*stint{}}
	openers := map[*ingest.SessionInfo][]ingest.Response{}
	for response := range in.Responses() {
		t.stint(event{response.Session(), response.Time(), response.Version(), response.Model()}).add(response)
		if response.OpensTurn() {
			openers[response.Session()] = append(openers[response.Session()], response)
		}
	}
	for r := range in.Responses() {
		if side := t.byKey[keyOf(event{r.Session(), r.Time(), r.Version(), modelAt(openers[r.Session()], r.Time())})]; side != nil {
			side.turnsUSD += spend.USD(r.Cost().Total())
		}
	}
	for _, f := range slices.Concat(in.Causes...) {
		s := t.stint(event{f.Session, f.Time, f.Version, modelAt(openers[f.Session], f.Time)})
		t.stintOf[f] = s
		s.found[f.Detector]++
		if s.side.Findings++; f.Severity == detectors.High {
			s.side.High++
		}
	}
	for _, side := range t.sides {
		side.conclude()
	}
	return t
}

// modelAt is the model of the turn that was under way, so that what happened in a turn lies on its side.
func modelAt(openers []ingest.Response, at time.Time) string {
	if len(openers) == 0 {
		return ""
	}
	later := sort.Search(len(openers), func(i int) bool { return openers[i].Time().After(at) })
	return openers[max(later-1, 0)].Model()
}

func (t *tally) side(key string) *Side {
	if t.byKey[key] == nil {
		t.byKey[key] = &Side{Key: t.in.Policy.Name(key), TooFew: true}
		t.sides = append(t.sides, t.byKey[key])
	}
	return t.byKey[key]
}

func (t *tally) stint(e event) *stint {
	key := stintKey{t.side(t.keyOf(e)), e.session}
	if t.stints[key] == nil {
		t.stints[key] = &stint{side: key.side, session: e.session, found: map[*detectors.Detector]int{}}
		key.side.stints = append(key.side.stints, t.stints[key])
	}
	return t.stints[key]
}

func (s *stint) add(response ingest.Response) {
	s.side.sum.Add(response)
	if response.OpensTurn() {
		s.turns++
	}
	if response.OpensSession() {
		s.startTokens = s.session.StartTokens
	}
	if at := response.Time(); at.After(s.last) {
		s.first, s.last = cmp.Or(s.first, at), at
	}
}

func (s *Side) conclude() {
	s.Figures, s.Sessions = s.sum.Figures(), len(s.stints)
	rate := newRate(s.Findings, s.Turns)
	s.Per100Turns, s.TooFew = rate.Per100, rate.TooFew
	if s.UnpricedTokens == 0 || s.CostUSD > 0 {
		s.CostPerTurnUSD = ratio(s.turnsUSD, s.Turns)
	}
	var starts, turns, minutes []float64
	for _, stint := range s.stints {
		if stint.startTokens > 0 {
			starts = append(starts, float64(stint.startTokens))
		}
		if stint.turns > 0 {
			turns, minutes = append(turns, float64(stint.turns)), append(minutes, stint.last.Sub(stint.first).Minutes())
		}
	}
	s.MedianStartTokens, s.MedianSessionTurns, s.MedianSessionMinutes = median(starts), median(turns), median(minutes)
}

func median(values []float64) *float64 {
	if len(values) == 0 {
		return nil
	}
	return new(spend.Round(spend.Median(values)))
}

// detectors lists every detector that ran. judge is given its sample of each side.
func (t *tally) detectors(sides []*Side, judge func(*Detector, []sample)) []Detector {
	list := make([]Detector, len(t.in.Coverage))
	for i, c := range t.in.Coverage {
		list[i].Name = redact.Word(c.Detector)
		samples := make([]sample, len(sides))
		for j, side := range sides {
			for _, s := range side.stints {
				if s.checkable(c) {
					samples[j] = samples[j].plus(1, sampleOf(s.found[c.Detector], s.turns))
				}
			}
			list[i].Findings += samples[j].findings
		}
		judge(&list[i], samples)
	}
	slices.SortStableFunc(list, func(a, b Detector) int { return b.Findings - a.Findings })
	return list
}
