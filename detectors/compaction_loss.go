package detectors

import (
	"path"
	"slices"
	"strings"

	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var compactionLoss = &Detector{
	Name:     "compaction-loss",
	Severity: Medium,
	Title:    "compaction lost a skill or history",
	Signal: "A compaction cut or dropped a skill, and the model worked on without loading or reading it again. It also fires when the client " +
		"notes that its summary leaves out the start of the conversation. A dropped skill is reported if an earlier compaction had kept " +
		"it. Otherwise it is a hint, since the skill's work may have been finished.",
	Blind: "It cannot see what a summary left out without saying so. It needs client 2.1.97 or later.",
	Fix:   "Invoke the skill again after a compaction or a resume. Keep a skill under 20,000 characters, with what matters most at its start.",
	Sees:  since(wire.RecordsAttachments),
	Run:   findCompactionLosses,
}

func findCompactionLosses(p *Pass) {
	reported := firstSeen{}
	for _, thread := range p.Session.Threads {
		var inUse []ingest.Delivery // the latest of each skill
		for _, context := range thread.Contexts() {
			if compaction, ok := context.Compaction(); ok && hasWork(context.Span) {
				reportLostStart(p, context)
				for _, skill := range lostSkills(context, inUse) {
					if reported.add(skill.Name()) {
						p.Report(compaction.Record, describeLostSkill(p, skill, skill.Before(compaction.Record)))
					}
				}
			}
			inUse = skillsOf(context)
		}
	}
}

// hasWork reports whether the model did or said anything in a span.
func hasWork(span ingest.Span) bool {
	for m := range span.Messages().All() {
		if m.Kind() == wire.Reply {
			return true
		}
	}
	return span.Calls().Len() > 0
}

func reportLostStart(p *Pass, context ingest.Context) {
	for d := range context.Deliveries().All() {
		if d.Kind() == wire.Summary {
			p.Report(d.Record, Finding{
				Subject: "the start of the conversation",
				Message: "the conversation was too large to summarise whole, so the model went on without its start",
				Fix:     "State the task and its constraints again. Use /compact earlier, or /clear between tasks.",
			})
		}
	}
}

// skillsOf lists how each skill last stood in a context. The client also names a skill that it cut among those that it withdrew.
func skillsOf(context ingest.Context) (skills []ingest.Delivery) {
	for d := range context.Deliveries().All() {
		if d.Kind() != wire.Skill && d.Kind() != wire.CarriedSkill {
			continue
		}
		if i := indexOfSkill(skills, d); i < 0 {
			skills = append(skills, d)
		} else if d.Arrival() != wire.Withdrawn {
			skills[i] = d
		}
	}
	return skills
}

// indexOfSkill goes by the bare name, since a plugin's skill is called with or without the plugin's.
func indexOfSkill(skills []ingest.Delivery, skill ingest.Delivery) int {
	return slices.IndexFunc(skills, func(d ingest.Delivery) bool { return bareName(d) == bareName(skill) })
}

func bareName(skill ingest.Delivery) string {
	return skill.Name()[strings.LastIndex(skill.Name(), ":")+1:]
}

// lostSkills lists the skills of the context before that this one never has whole.
func lostSkills(context ingest.Context, before []ingest.Delivery) []ingest.Delivery {
	now := skillsOf(context)
	lost := slices.DeleteFunc(slices.Clone(now), func(d ingest.Delivery) bool { return d.Arrival() == wire.Whole })
	for _, skill := range before {
		if indexOfSkill(now, skill) < 0 {
			lost = append(lost, skill)
		}
	}
	for read := range context.Reads().All() {
		lost = slices.DeleteFunc(lost, func(skill ingest.Delivery) bool {
			folder, file := path.Split(read.Path())
			return file == bareName(skill)+".md" || file == "SKILL.md" && path.Base(folder) == bareName(skill)
		})
	}
	return lost
}

func describeLostSkill(p *Pass, skill ingest.Delivery, unmentioned bool) Finding {
	f := Finding{Subject: skill.Name(), Message: "a compaction dropped the skill " + p.Quote(skill.Name())}
	switch {
	case unmentioned && skill.Kind() == wire.Skill:
		f.Confidence = Possible
	case unmentioned:
		f.Confidence, f.Message = Likely, f.Message+", which the one before had carried over"
	case skill.Arrival() == wire.Partial:
		f.Message = "a compaction cut the skill " + p.Quote(skill.Name()) + " to " + units.Count(skill.Characters(), "character")
	}
	f.Message += "; the model worked on without it"
	return f
}
