package provenance

import (
	"slices"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
)

// verdict answers the question in one sentence, from the first hit that the model met or wrote.
func (r *Trail) verdict() redact.Text {
	first := slices.IndexFunc(r.Hits, func(h *Hit) bool { return h.Standing == Received || h.Standing == OwnWords })
	switch {
	case r.Searched == 0 && r.Total.Hits == 0:
		return "Not searched: no sessions match the filters."
	case r.Total.Hits == 0 && len(r.passed.kinds) > 0:
		return redact.Sprintf("Not found in %s: the text is only in other kinds of passage (%s).",
			redact.Mask.Name(strings.Join(r.within, " or ")), redact.Join(r.passed.kinds, ", "))
	case r.Total.Hits == 0:
		return redact.Sprintf("Not found: no record in %s holds the text.", units.Count(r.Searched, "session"))
	case first >= 0:
		return r.Hits[first].asFirst()
	case r.Total.Received > 0:
		return "Received, but only after the hits that are listed."
	case r.passed.received:
		return redact.Sprintf("Received, but not from %s: the model had the text from another kind of passage.", r.Hits[0].Source)
	case r.Total.Unknown > 0:
		return "Cannot tell: the text is on record, but the client did not note whether it was sent."
	}
	return redact.Sprintf("Never received: the text is on disk, in %s, but no record shows it being sent to the model.", r.Hits[0].Source)
}

// asFirst words the verdict on the first hit that the model met or wrote.
func (h *Hit) asFirst() redact.Text {
	lead := redact.Text("Received")
	if h.fate.lost {
		lead = "Received, then dropped"
	}
	text := redact.Sprintf("%s: the text first reached %s in %s.", lead, h.Thread, h.Source)
	if h.OwnWords {
		text = h.asWritten()
	}
	text = redact.TrimSpace(text + " " + h.fate.words)
	if threads := h.story.Threads; h.AgentID != "" && len(threads) > 0 && threads[0].AgentID == "" && threads[0].missedIt() {
		text += " It never reached the main thread."
	}
	return text
}

func (h *Hit) asWritten() redact.Text {
	source, thread := "its"+redact.TrimPrefix(h.Source, "the model's"), &Thread{invented: true}
	if i := slices.IndexFunc(h.story.Threads, func(t *Thread) bool { return t.AgentID == h.AgentID }); i >= 0 {
		thread = h.story.Threads[i]
	}
	lead := redact.Text("The model's own words")
	switch {
	case !thread.invented && thread.Standing() == Received: // in a passage that the filters leave out
		return redact.Sprintf("Repeated: %s wrote the text in %s, and had it from %s.", h.Thread, source, thread.First)
	case thread.reworded() != "":
		return redact.Sprintf("No exact source: %s first wrote the text, in %s. The closest earlier passage is in %s.", h.Thread, source, thread.reworded())
	case !h.complete:
		lead += ", as far as the record shows"
	}
	return redact.Sprintf("%s: %s first wrote the text, in %s.", lead, h.Thread, source)
}

func (r *Trail) notes(searched []*ingest.SessionInfo, losses []loss) []redact.Text {
	notes := []redact.Text{}
	if len(r.Hits) < r.Total.Hits {
		notes = append(notes, redact.Sprintf("Only the oldest %s of %s are listed. Use a longer phrase, --session, --since or --limit.",
			units.Number(len(r.Hits)), units.Count(r.Total.Hits, "hit")))
	}
	if slices.ContainsFunc(r.Hits, func(h *Hit) bool { return h.Kind == pageSummary }) {
		notes = append(notes, "A WebFetch result is a small model's summary. The page itself is not recorded, and may not say this.")
	}
	if r.Total.Received > 0 || r.passed.received || len(searched) == 0 {
		return notes
	}
	if r.Total.Hits == 0 && len(r.passed.kinds) == 0 {
		if slices.ContainsFunc(searched, func(s *ingest.SessionInfo) bool { return isTooLargeToReread(s.Source) }) {
			notes = append(notes, "What was cut in a very large session is not listed here; `hushlint show` lists it.")
		}
		for _, l := range losses {
			notes = append(notes, l.text)
		}
		notes = append(notes, "No transcript records the pages behind WebFetch summaries, the cut-off end of a description, "+
			"the unread part of a file, or images.")
	}
	return append(notes, blindClients(searched)...)
}
