package wire

import (
	"strings"
	"unicode/utf8"

	"hushlint/ingest/substr"
)

// CutKind says how an output was shortened, and so what Arrived and Total count.
type CutKind uint8

// The kinds of cut.
const (
	CutSaved      CutKind = iota // characters: a preview arrived, the whole is in SavedPath
	CutMiddle                    // characters: the start and the end arrived
	CutEnd                       // characters: the start arrived
	CutLines                     // lines: a file arrived up to line Arrived
	CutList                      // entries: a search listed only the first ones
	CutPage                      // characters: a page was read from the call's offset up to Arrived
	CutOmitted                   // parts: long lines or a notebook's outputs, Total of them, were left out
	LargeDownload                // bytes: too large to be sure the page was read; the client does not say
)

// A Cut is output that reached the model only in part.
type Cut struct {
	Kind           CutKind
	Arrived, Total int64 // Total is 0 if the client did not say
	SavedPath      string
	IsDiff         bool // what arrived shows it to be a diff
}

// A LateCut is a cut that the client reports in a record after the call's result.
type LateCut struct {
	Cut
	Call Key
}

// Any output can quote a marker, so each is tied to its tool and to the place
// where the client puts it.

const (
	savedMarker   = "<persisted-output>"
	unsavedMarker = "(output truncated: the command printed "
	pageMarker    = "[Truncated: PARTIAL view"

	// fetchLimit is the number of characters of a page that one WebFetch reads.
	fetchLimit = 100_000
	// markupLimit is the number of bytes of HTML that any client turns into text. None says that it dropped the rest.
	markupLimit = 1 << 20
	// minCutOutput is well under the smallest limit seen; shorter text only quotes a marker.
	minCutOutput = 1000
)

func (a *answer) findCut() (Cut, bool) {
	text := withoutReminders(a.text)
	if c, ok := savedCut(text); ok {
		stdout := a.record.details().get("stdout")
		return c, !stdout.opensWithTag() || !strings.HasPrefix(stdout.text(), savedMarker)
	}
	switch a.call.Kind {
	case BashTool, PowerShell:
		if note, ok := strings.CutPrefix(text, unsavedMarker); ok && len(text) >= minCutOutput {
			return unsavedCut(note), true
		}
		return shortenedCut(text, a.Outcome)
	case ReadTool:
		if banner, ok := strings.CutPrefix(a.text, "<system-reminder>"); ok {
			return pageCut(banner)
		}
		if strings.HasPrefix(text, "<cell id=") {
			return omittedCut(text, "\nOutputs are too large to include. Use Bash with: ")
		}
	case SearchTool:
		if c, ok := listCut(text); ok {
			return c, !a.call.ownRange
		}
		if c, ok := shortenedCut(text, a.Outcome); ok {
			return c, true
		}
		return omittedCut(text+"\n", "[Omitted long matching line]\n")
	case FetchTool:
		return a.fetchCut(text)
	case JobTool:
		if path := between(text, "<output>\n[Truncated. Full output: ", "]"); path != "" {
			return Cut{Kind: CutSaved, Arrived: characters(text), SavedPath: path}, true
		}
	case OpaqueTool:
		return mcpCut(text)
	}
	return Cut{}, false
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

func savedCut(text string) (Cut, bool) {
	notice, ok := strings.CutPrefix(text, savedMarker+"\nOutput ")
	if !ok || !substr.AnyPrefix(notice, "too large (", "exceeded the ") {
		return Cut{}, false
	}
	preview := between(notice, "):\n", "\n...\n</persisted-output>")
	notice, _, _ = strings.Cut(notice, "\n")
	return Cut{
		Kind:      CutSaved,
		Arrived:   characters(preview),
		Total:     max(numberAfter(notice, "too large ("), numberAfter(notice, "exceeded the ")),
		SavedPath: between(notice, " saved to: ", "\n"),
		IsDiff:    strings.Contains("\n"+preview, "\ndiff --git "),
	}, true
}

// savedCutWithin finds an output that was cut before the client put it into a longer text.
func savedCutWithin(text string) (Cut, bool) {
	start := strings.Index(text, savedMarker+"\n")
	if start < 0 || !strings.Contains(text[start:], "</persisted-output>") {
		return Cut{}, false
	}
	return savedCut(text[start:])
}

// unsavedCut reads the note before an output that the client could not copy to the session's folder.
func unsavedCut(note string) Cut {
	note, start, _ := strings.Cut(note, "\n")
	return Cut{Kind: CutSaved, Arrived: characters(start), Total: numberAfter(note, ""), SavedPath: between(note, "The file ", " has the whole")}
}

func omittedCut(text, marker string) (Cut, bool) {
	count := int64(strings.Count(text, marker))
	return Cut{Kind: CutOmitted, Arrived: characters(text), Total: count}, count > 0
}

// shortenedCut finds "... [N characters truncated] ..." on a line of its own,
// at the end of an output or in its middle.
func shortenedCut(text string, outcome Outcome) (Cut, bool) {
	if len(text) < minCutOutput {
		return Cut{}, false
	}
	if last := lastLine(text); isTruncationLine(last) {
		return Cut{Kind: CutEnd, Arrived: characters(text) - characters(last)}, true
	}
	// Bytes and characters differ, so the middle is only roughly known.
	const markerEnd = " truncated] ..."
	middle := text[len(text)/5 : len(text)*4/5]
	end := strings.Index(middle, markerEnd+"\n\n")
	if end < 0 {
		return Cut{}, false
	}
	marker := lastLine(middle[:end+len(markerEnd)])
	c := Cut{Kind: CutMiddle, Arrived: characters(text) - characters(marker)}
	if strings.Contains(marker, " characters ") {
		if outcome == Succeeded {
			return Cut{}, false // only an error is cut this way, so the output quotes one
		}
		c.Total = c.Arrived + numberAfter(marker, "[")
	}
	return c, isTruncationLine(marker)
}

func isTruncationLine(line string) bool {
	return strings.HasPrefix(line, "... [") && numberAfter(line, "[") > 0 &&
		(strings.HasSuffix(line, " lines truncated] ...") || strings.HasSuffix(line, " characters truncated] ..."))
}

// pageCut reads the banner of a Read that stopped at the token limit.
func pageCut(banner string) (Cut, bool) {
	if !strings.HasPrefix(banner, pageMarker) {
		return Cut{}, false
	}
	banner, _, _ = strings.Cut(banner, "\n")
	if _, extent, ok := strings.Cut(banner, "showing lines "); ok {
		return Cut{Kind: CutLines, Arrived: numberAfter(extent, "-"), Total: numberAfter(extent, " of ")}, true
	}
	_, extent, ok := strings.Cut(banner, "showing the first")
	return Cut{Kind: CutEnd, Arrived: numberAfter(extent, " "), Total: numberAfter(extent, " of ")}, ok
}

func pageNoticeFacts(f *Facts, attachment value) {
	if cut, ok := pageCut(attachment.field("banner")); ok {
		f.LateCuts = append(f.LateCuts, LateCut{cut, KeyOf(attachment.field("toolUseID"))})
	}
}

func listCut(text string) (Cut, bool) {
	first, _, _ := strings.Cut(text, "\n")
	switch last := lastLine(text); {
	case strings.HasPrefix(last, "(Showing ") && strings.Contains(last, " matching files"):
		return Cut{Kind: CutList, Arrived: numberAfter(last, "(Showing "), Total: numberAfter(last, " of ")}, true
	case strings.HasPrefix(last, "(Results are truncated."):
		return Cut{Kind: CutList, Arrived: int64(strings.Count(text, "\n"))}, true
	case substr.AnyPrefix(last, "[Showing results ", "Found ") && numberAfter(last, "with pagination = limit: ") > 0:
		// Some 2.0 clients name the limit even when the list stayed under it.
		limit := numberAfter(last, "limit: ")
		return Cut{Kind: CutList, Arrived: limit}, int64(strings.Count(text, "\n")) >= limit
	case strings.HasPrefix(first, "Found ") && numberAfter(first, " files limit: ") > 0:
		return Cut{Kind: CutList, Arrived: numberAfter(first, "limit: ")}, true
	}
	return Cut{}, false
}

func (a *answer) fetchCut(text string) (Cut, bool) {
	if note := lastLine(text); strings.HasPrefix(note, "[WebFetch note: ") {
		c := Cut{Kind: CutPage, Total: numberAfter(note, "text is "), Arrived: numberAfter(between(note, "covers only", ";"), " to ")}
		return c, c.Arrived > 0
	}
	limit := int64(fetchLimit)
	if a.at.Version >= RecordsFetchRanges {
		limit = markupLimit
	}
	size := a.record.details().number("bytes")
	return Cut{Kind: LargeDownload, Arrived: limit, Total: size}, a.Outcome == Succeeded && size > limit && !strings.HasPrefix(lastLine(text), "[Binary content")
}

func mcpCut(text string) (Cut, bool) {
	first, _, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(first, "Error: result (") && strings.Contains(first, "exceeds maximum allowed tokens") {
		path := strings.TrimSuffix(between(first, "has been saved to ", "\n"), ".")
		return Cut{Kind: CutSaved, Total: numberAfter(first, "("), SavedPath: path}, true
	}
	// A few sentences of advice follow this marker.
	const adviceBytes = 1000
	if len(text) > minCutOutput+adviceBytes && strings.Contains(text[len(text)-adviceBytes:], "\n[OUTPUT TRUNCATED - exceeded ") {
		return Cut{Kind: CutEnd, Arrived: characters(text)}, true
	}
	return Cut{}, false
}
