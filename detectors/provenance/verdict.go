package provenance

import (
	"slices"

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
	case r.Total.Hits == 0:
		return redact.Sprintf("Not found: no record in %s holds the text.", units.Count(r.Searched, "session"))
	case first >= 0:
		return r.Hits[first].asFirst()
	case r.Total.Received > 0:
		return "Received, but only after the hits that are listed."
	case r.Total.Unknown > 0:
		return "Cannot tell: the text is on record, but the client did not note whether it was sent."
	}
	return redact.Sprintf("Never received: the text is on disk, in %s, but no record shows it being sent to the model.", r.Hits[0].Source)
}

// asFirst words the verdict on the first hit that the model met or wrote.
func (h *Hit) asFirst() redact.Text {
	text := redact.Sprintf("Received: the text first reached %s in %s.", h.Thread, h.Source)
	if h.OwnWords {
		lead := redact.Text("The model's own words")
		if !h.complete {
			lead += ", as far as the record shows"
		}
		source := "its" + redact.TrimPrefix(h.Source, "the model's")
		text = redact.Sprintf("%s: %s first wrote the text, in %s.", lead, h.Thread, source)
	}
	if threads := h.story.Threads; h.AgentID != "" && len(threads) > 0 && threads[0].AgentID == "" && threads[0].missedIt() {
		text += " It never reached the main thread."
	}
	return text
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
	if r.Total.Received > 0 || len(searched) == 0 {
		return notes
	}
	if r.Total.Hits == 0 {
		for _, l := range losses {
			notes = append(notes, l.text)
		}
		notes = append(notes, "No transcript records the pages behind WebFetch summaries, the cut-off end of a description, "+
			"the unread part of a file, or images.")
	}
	return append(notes, blindClients(searched)...)
}
