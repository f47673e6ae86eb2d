package ingest

import (
	"strings"
	"unicode/utf8"
)

// Any output can quote a marker, so each is tied to its tool and to the place
// where the client puts it.

const (
	savedMarker = "<persisted-output>"
	pageMarker  = "[Truncated: PARTIAL view"

	// fetchLimit is the number of characters of a page that one WebFetch reads.
	fetchLimit = 100_000
	// minCutOutput is well under the smallest limit seen; shorter text only quotes a marker.
	minCutOutput = 1000
)

func (r *reader) readCut(res *result) {
	if c, ok := r.findCut(res); ok {
		res.open.cut = r.b.cuts.add(r.record(), res.call, noRow, c)
	}
}

func (r *reader) findCut(res *result) (cut, bool) {
	text := withoutReminders(res.text)
	if c, ok := savedCut(text); ok {
		return c, !strings.HasPrefix(field(res.details, "stdout"), savedMarker)
	}
	switch res.open.kind {
	case BashTool, PowerShell:
		return shortenedCut(text, res.outcome)
	case ReadTool:
		if banner, ok := strings.CutPrefix(res.text, "<system-reminder>"); ok {
			return pageCut(banner)
		}
	case SearchTool:
		if c, ok := listCut(text); ok {
			return c, !res.open.ownRange
		}
		return shortenedCut(text, res.outcome)
	case FetchTool:
		return r.fetchCut(text, res)
	case JobTool:
		if path := between(text, "<output>\n[Truncated. Full output: ", "]"); path != "" {
			return cut{kind: CutSaved, arrived: characters(text), savedPath: path}, true
		}
	case OpaqueTool:
		return mcpCut(text)
	}
	return cut{}, false
}

// withoutReminders drops the notes that older clients append to a result.
func withoutReminders(text string) string {
	for {
		text = strings.TrimRight(text, "\n")
		if !strings.HasSuffix(text, "</system-reminder>") {
			return text
		}
		text = text[:max(strings.LastIndex(text, "<system-reminder>"), 0)]
	}
}

func characters(text string) int64 { return int64(utf8.RuneCountInString(text)) }

func savedCut(text string) (cut, bool) {
	if !strings.HasPrefix(text, savedMarker+"\nOutput too large (") {
		return cut{}, false
	}
	return cut{
		kind:      CutSaved,
		arrived:   characters(between(text, "):\n", "\n...\n</persisted-output>")),
		total:     numberAfter(text, "Output too large ("),
		savedPath: between(text, "Full output saved to: ", "\n"),
	}, true
}

// shortenedCut finds "... [N characters truncated] ..." on a line of its own,
// at the end of an output or in its middle.
func shortenedCut(text string, outcome Outcome) (cut, bool) {
	if len(text) < minCutOutput {
		return cut{}, false
	}
	if last := lastLine(text); isTruncationLine(last) {
		return cut{kind: CutEnd, arrived: characters(text) - characters(last)}, true
	}
	// Bytes and characters differ, so the middle is only roughly known.
	const markerEnd = " truncated] ..."
	middle := text[len(text)/5 : len(text)*4/5]
	end := strings.Index(middle, markerEnd+"\n\n")
	if end < 0 {
		return cut{}, false
	}
	marker := lastLine(middle[:end+len(markerEnd)])
	c := cut{kind: CutMiddle, arrived: characters(text) - characters(marker)}
	if strings.Contains(marker, " characters ") {
		if outcome == Succeeded {
			return cut{}, false // only an error is cut this way, so the output quotes one
		}
		c.total = c.arrived + numberAfter(marker, "[")
	}
	return c, isTruncationLine(marker)
}

func isTruncationLine(line string) bool {
	return strings.HasPrefix(line, "... [") && numberAfter(line, "[") > 0 &&
		(strings.HasSuffix(line, " lines truncated] ...") || strings.HasSuffix(line, " characters truncated] ..."))
}

// pageCut reads the banner of a Read that stopped at the token limit.
func pageCut(banner string) (cut, bool) {
	if !strings.HasPrefix(banner, pageMarker) {
		return cut{}, false
	}
	banner, _, _ = strings.Cut(banner, "\n")
	if _, extent, ok := strings.Cut(banner, "showing lines "); ok {
		return cut{kind: CutLines, arrived: numberAfter(extent, "-"), total: numberAfter(extent, " of ")}, true
	}
	_, extent, ok := strings.Cut(banner, "showing the first")
	return cut{kind: CutEnd, arrived: numberAfter(extent, " "), total: numberAfter(extent, " of ")}, ok
}

func (r *reader) readPageNotice(attachment string) {
	call, open := r.findCall(field(attachment, "toolUseID"))
	if c, ok := pageCut(field(attachment, "banner")); ok && open != nil && open.cut == noRow {
		open.cut = r.b.cuts.add(r.record(), call, noRow, c)
	}
}

func listCut(text string) (cut, bool) {
	first, _, _ := strings.Cut(text, "\n")
	switch last := lastLine(text); {
	case strings.HasPrefix(last, "(Showing ") && strings.Contains(last, " matching files"):
		return cut{kind: CutList, arrived: numberAfter(last, "(Showing "), total: numberAfter(last, " of ")}, true
	case strings.HasPrefix(last, "(Results are truncated."):
		return cut{kind: CutList, arrived: int64(strings.Count(text, "\n"))}, true
	case hasAnyPrefix(last, "[Showing results ", "Found ") && numberAfter(last, "with pagination = limit: ") > 0:
		// Some 2.0 clients name the limit even when the list stayed under it.
		limit := numberAfter(last, "limit: ")
		return cut{kind: CutList, arrived: limit}, int64(strings.Count(text, "\n")) >= limit
	case strings.HasPrefix(first, "Found ") && numberAfter(first, " files limit: ") > 0:
		return cut{kind: CutList, arrived: numberAfter(first, "limit: ")}, true
	}
	return cut{}, false
}

func (r *reader) fetchCut(text string, res *result) (cut, bool) {
	if note := lastLine(text); strings.HasPrefix(note, "[WebFetch note: ") {
		c := cut{kind: CutPage, total: numberAfter(note, "text is "), arrived: numberAfter(between(note, "covers only", ";"), " to ")}
		return c, c.arrived > 0
	}
	if res.outcome != Succeeded || r.thread.version >= RecordsFetchRanges {
		return cut{}, false
	}
	size := numberAfter(field(res.details, "bytes"), "")
	return cut{kind: LargeDownload, arrived: fetchLimit, total: size}, size > fetchLimit
}

func mcpCut(text string) (cut, bool) {
	first, _, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(first, "Error: result (") && strings.Contains(first, "exceeds maximum allowed tokens") {
		path := strings.TrimSuffix(between(first, "has been saved to ", "\n"), ".")
		return cut{kind: CutSaved, total: numberAfter(first, "("), savedPath: path}, true
	}
	// A few sentences of advice follow this marker.
	const adviceBytes = 1000
	if len(text) > minCutOutput+adviceBytes && strings.Contains(text[len(text)-adviceBytes:], "\n[OUTPUT TRUNCATED - exceeded ") {
		return cut{kind: CutEnd, arrived: characters(text)}, true
	}
	return cut{}, false
}
