package show

import (
	"slices"
	"sort"

	"hushlint/detectors"
	"hushlint/ingest"
)

type place struct {
	file string
	line int
}

// A stepIndex finds the step that a finding belongs under.
type stepIndex struct {
	exact     map[place][]*Step // one record may hold several steps
	byAgentID map[string][]*Step
}

// claim files a record under a step.
func (x stepIndex) claim(record ingest.Record, step *Step) {
	at := place{record.Position().File, record.Line()}
	x.exact[at] = append(x.exact[at], step)
}

// find falls back on the step before the finding's record, else its thread's first.
func (x stepIndex) find(f *detectors.Reported) (*Step, bool) {
	if steps := x.exact[place{f.File, f.Line}]; len(steps) > 0 {
		return steps[max(slices.IndexFunc(steps, func(s *Step) bool { return s.about == f.Subject }), 0)], true
	}
	steps := x.byAgentID[f.AgentID]
	if len(steps) == 0 {
		return nil, false
	}
	return steps[max(sort.Search(len(steps), func(i int) bool { return steps[i].Line > f.Line })-1, 0)], true
}
