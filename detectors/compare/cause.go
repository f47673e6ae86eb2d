package compare

import (
	"cmp"
	"slices"

	"hushlint/detectors"
	"hushlint/detectors/redact"
)

// The statuses of a cause.
const (
	New        redact.Text = "new"
	Persisting redact.Text = "persisting"
	Gone       redact.Text = "gone"
)

// A Cause is what one change would fix. Its rates are over the turns of its own people in its own projects.
type Cause struct {
	Status   redact.Text   `json:"status"`
	Detector redact.Text   `json:"detector"`
	Severity redact.Text   `json:"severity"`
	Subject  redact.Text   `json:"subject"` // empty if its findings have several
	People   []redact.Text `json:"people"`
	Projects []redact.Text `json:"projects"`
	Before   Rate          `json:"before"`
	After    Rate          `json:"after"`
	Change   redact.Text   `json:"change"`
	Fix      redact.Text   `json:"fix"`
}

// A workplace is one person's work in one project.
type workplace struct{ person, project string }

func (s *stint) workplace() workplace { return workplace{s.session.Person, s.session.ProjectLabel()} }

type exposureKey struct {
	detector *detectors.Detector
	side     *Side
	workplace
}

// causes lists the new, then the persisting, then the gone; within each, the worst and largest first.
func (t *tally) causes(before, after *Side) []Cause {
	exposure := map[exposureKey]sample{} // as if nothing had been found
	for _, c := range t.in.Coverage {
		for _, s := range slices.Concat(before.stints, after.stints) {
			if key := (exposureKey{c.Detector, s.side, s.workplace()}); s.checkable(c) {
				exposure[key] = exposure[key].plus(1, sampleOf(0, s.turns))
			}
		}
	}
	causes := []Cause{}
	for _, findings := range t.acrossSessions() {
		samples := t.samplesOf(findings, exposure, before, after)
		causes = append(causes, t.newCause(findings, samples[before], samples[after]))
	}
	statuses := []redact.Text{New, Persisting, Gone}
	slices.SortStableFunc(causes, func(a, b Cause) int {
		return cmp.Or(slices.Index(statuses, a.Status)-slices.Index(statuses, b.Status),
			cmp.Compare(detectors.SeverityNamed(string(b.Severity)), detectors.SeverityNamed(string(a.Severity))),
			b.Before.Findings+b.After.Findings-a.Before.Findings-a.After.Findings)
	})
	return causes
}

// acrossSessions joins, for each workplace, the causes that the audit keeps apart by session. A session
// seldom spans the moment, so they would all be new or gone.
func (t *tally) acrossSessions() (causes [][]*detectors.Reported) {
	index := map[exposureKey]int{}
	for _, findings := range t.in.Causes {
		f := findings[0]
		if key := (exposureKey{detector: f.Detector, workplace: t.stintOf[f].workplace()}); f.Detector.Grouping == detectors.BySession {
			if i, seen := index[key]; seen {
				causes[i] = append(causes[i], findings...)
				continue
			}
			index[key] = len(causes)
		}
		causes = append(causes, slices.Clone(findings))
	}
	return causes
}

func (t *tally) samplesOf(findings []*detectors.Reported, exposure map[exposureKey]sample, sides ...*Side) map[*Side]sample {
	found, places, samples := map[*stint]int{}, map[workplace]bool{}, map[*Side]sample{}
	for _, f := range findings {
		found[t.stintOf[f]]++
		places[t.stintOf[f].workplace()] = true
	}
	for place := range places {
		for _, side := range sides {
			samples[side] = samples[side].plus(1, exposure[exposureKey{findings[0].Detector, side, place}])
		}
	}
	for s, n := range found {
		samples[s.side] = samples[s.side].plus(-1, sampleOf(0, s.turns)).plus(1, sampleOf(n, s.turns))
	}
	return samples
}

func (t *tally) newCause(findings []*detectors.Reported, before, after sample) Cause {
	worst := findings[0]
	c := Cause{
		Status: Persisting, Detector: redact.Word(worst.Detector), Severity: redact.Word(worst.Severity), Subject: worst.Subject,
		Before: before.rate(), After: after.rate(), Change: after.against(before), Fix: worst.Fix,
	}
	if before.findings == 0 {
		c.Status = New
	} else if after.findings == 0 {
		c.Status = Gone
	}
	var people, projects []string
	for _, f := range findings {
		people, projects = append(people, f.Session.Person), append(projects, f.Session.ProjectLabel())
		if f.Subject != worst.Subject {
			c.Subject = ""
		}
	}
	c.People, c.Projects = t.names(people), t.names(projects)
	return c
}

func (t *tally) names(raw []string) []redact.Text {
	slices.Sort(raw)
	names := []redact.Text{}
	for _, name := range slices.Compact(raw) {
		if name != "" {
			names = append(names, t.in.Policy.Name(name))
		}
	}
	return names
}
