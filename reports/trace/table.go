package trace

import (
	"cmp"
	"io"
	"slices"

	"hushlint/detectors/provenance"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/reports"
	"hushlint/reports/screen"
)

// WriteTable writes the report for a terminal. paths is the PATH arguments, for the command that it suggests.
func (r *Report) WriteTable(w io.Writer, style screen.Style, paths redact.Text) error {
	s := screen.New(w, style)
	s.Painted(screen.Bold, "", r.Verdict)
	if r.Total.Hits > 0 {
		s.Text("", r.summary())
	}
	for _, story := range r.Sessions {
		s.Line("")
		s.Line(s.Paint(screen.Bold, screen.Clip(redact.Sprintf("Session %s  %s", units.ShortID(story.ID), story.Title), s.Width)))
		writeReach(s, story)
		r.writeHits(s, story.Hits)
		for _, thread := range story.Threads {
			writeConclusion(s, thread)
		}
		if story.TrailEnds {
			s.Line("")
			s.Text("  ", "The reporting subagent's own transcript was not found, so what it had read cannot be listed.")
		}
	}
	reports.WriteNotes(s, slices.Concat(r.Notes, r.Sentences()))
	if len(r.Hits) > 0 {
		first, turn := r.Hits[0], redact.Text("")
		if first.Turn > 0 {
			turn = redact.Sprintf(" --turn %s", units.Digits(first.Turn))
		}
		s.Line("")
		reports.WriteNext(s, redact.TrimSpace("hushlint show "+units.ShortID(first.SessionID)+" "+paths)+turn)
	}
	return s.Err()
}

// writeReach says which threads received the text, where there are several.
func writeReach(s *screen.Screen, story *provenance.Story) {
	if len(story.Threads) < 2 {
		return
	}
	groups := map[provenance.Standing][]redact.Text{}
	for _, t := range story.Threads {
		groups[t.Standing()] = append(groups[t.Standing()], cmp.Or(t.AgentType, t.AgentID, "main thread"))
	}
	for _, group := range []provenance.Standing{provenance.OwnWords, provenance.Received, provenance.PerhapsReceived, provenance.NotReceived} {
		label := redact.Word(group) + " by: "
		if group == provenance.OwnWords {
			label = "written by: "
		}
		if names := groups[group]; len(names) > 0 {
			s.Text("  "+s.Paint(inkOf(group), label), countNames(names))
		}
	}
}

// countNames lists each name once, as in "main thread, Explore ×3".
func countNames(names []redact.Text) redact.Text {
	var distinct []redact.Text
	for _, t := range units.Tallies(names) {
		if t.Count > 1 {
			t.Name += " ×" + units.Number(t.Count)
		}
		distinct = append(distinct, t.Name)
	}
	return redact.Join(distinct, ", ")
}

func inkOf(s provenance.Standing) screen.Ink {
	return map[provenance.Standing]screen.Ink{provenance.Received: screen.Green, provenance.NotReceived: screen.Red, provenance.PerhapsReceived: screen.Yellow, provenance.OwnWords: screen.Yellow}[s]
}

// writeHits writes a session's chain. A hit that only repeats the one before is counted.
func (r *Report) writeHits(s *screen.Screen, hits []*provenance.Hit) {
	for len(hits) > 0 {
		hit, same := hits[0], 1
		for same < len(hits) && hits[same].File == hit.File && hits[same].Source == hit.Source && hits[same].Excerpt == hit.Excerpt &&
			hits[same].Dropped == hit.Dropped {
			same++
		}
		hits = hits[same:]
		where := hit.Time.Minute(r.zone)
		if hit.Turn > 0 {
			where += redact.Sprintf(", turn %s", units.Digits(hit.Turn))
		}
		if hit.AgentID != "" {
			where += ", " + redact.TrimPrefix(hit.Thread, "the ")
		}
		if same > 1 {
			where += ", " + units.Count(same, "time")
		}
		s.Line("")
		s.Painted(screen.Dim, "  "+s.Paint(inkOf(hit.Standing), redact.Word(hit.Standing))+"  ", where)
		s.Text("    in ", hit.Source)
		if hit.Dropped != "" {
			s.Painted(screen.Yellow, "    ", hit.Dropped)
		}
		writeQuote(s, hit.Parts, hit.File, hit.Line)
	}
}

func writeQuote(s *screen.Screen, e provenance.Excerpt, file redact.Text, line int) {
	s.Line("    " + s.Paint(screen.Dim, "> ") + fitExcerpt(s, e, s.Width-len("    > ")))
	s.Line("    " + s.Paint(screen.Cyan, redact.Sprintf("%s:%s", file, units.Digits(line))))
}

// writeClosest lists the earlier passages that are most like the text.
func writeClosest(s *screen.Screen, closest []provenance.Neighbour) {
	for _, near := range closest {
		facts := units.Digits(int(near.Likeness*100+0.5)) + "% of the wording"
		if near.Turn > 0 {
			facts += ", turn " + units.Digits(near.Turn)
		}
		s.Line("")
		s.Painted(screen.Dim, "  "+s.Paint(screen.Yellow, "similar")+"  ", facts)
		s.Text("    in ", near.Source)
		writeQuote(s, near.Parts, near.File, near.Line)
	}
}

// fitExcerpt clips an excerpt to one line from both ends, so that the match stays in view.
func fitExcerpt(s *screen.Screen, e provenance.Excerpt, width int) redact.Text {
	match := screen.Clip(e.Match, width-len("..")) // each end may need an ellipsis
	if match != e.Match {
		return s.Paint(screen.Bold, match)
	}
	room := width - screen.Width(match)
	before := screen.ClipStart(e.Before, max(room/2, room-screen.Width(e.After)))
	return before + s.Paint(screen.Bold, match) + screen.Clip(e.After, room-screen.Width(before))
}

// shownReadings leaves the rest to JSON.
const shownReadings = 8

func writeConclusion(s *screen.Screen, t *provenance.Thread) {
	if t.Conclusion == "" {
		return
	}
	s.Line("")
	s.Text("  ", t.Conclusion)
	for _, reading := range t.Read[:min(len(t.Read), shownReadings)] {
		mark := s.Paint(screen.Dim, "not in  ")
		if reading.Holds {
			mark = s.Paint(screen.Green, "is in   ")
		}
		lead := "    " + mark
		s.Line(lead + screen.Clip(reading.Source, s.Width-screen.Width(lead)))
		if reading.Caveat != "" {
			s.Painted(screen.Dim, redact.Repeat(" ", screen.Width(lead)), "("+reading.Caveat+")")
		}
	}
	if more := len(t.Read) + t.MoreRead - shownReadings; more > 0 {
		s.Painted(screen.Dim, "    ", "and "+units.Count(more, "other output"))
	}
	writeClosest(s, t.Closest)
}
