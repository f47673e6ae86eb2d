package rollback

import (
	"slices"
	"strings"

	"hushlint/ingest/wire"
)

// straight undoes the client's habit of writing an edit's quotes in the style of the file.
func straight(text string) string {
	return strings.NewReplacer("‘", "'", "’", "'", "“", `"`, "”", `"`).Replace(text)
}

// leadsTo reports whether the replacements turn earlier into later. Both are plain.
func leadsTo(earlier, later string, replacements []wire.Replacement) bool {
	text := straight(earlier)
	for _, r := range replacements {
		from, to, count := straight(plain(r.Old)), straight(plain(r.New)), 1
		if to == "" && !strings.HasSuffix(from, "\n") && strings.Contains(text, from+"\n") {
			from += "\n"
		}
		if r.All {
			count = -1
		}
		text = strings.Replace(text, from, to, count)
	}
	return text == straight(later)
}

// undoEdit takes back a call of Edit, Write or their kin.
func (t *track) undoEdit(c *wire.Content) {
	t.recorded = true
	switch {
	case c.Written != nil:
		t.undoWrite(c)
	case c.Created:
		t.learn(File{}, FromEdit, 0)
	case len(c.Replacements) == 0:
		t.lose("the transcript does not hold what an edit replaced")
	case c.Replacements[0].Old == "" && (c.Seen == nil || *c.Seen == ""):
		t.lose("an edit filled it, and does not say whether it was empty or missing")
	case c.Seen != nil:
		fits := t.isText() && leadsTo(plain(*c.Seen), plain(t.Content), c.Replacements)
		if t.check(fits, true); fits {
			t.learnEdited(*c.Seen, c, t.assumes&(PlainEndings|SameEndings))
		} else {
			t.learnSeen(*c.Seen, FromEdit)
		}
	default:
		earlier, fits := unreplace(plain(t.Content), c)
		if fits = fits && t.isText(); len(c.Patch) > 0 {
			t.check(fits, false)
		}
		if !fits {
			t.loseIfKnown("the transcript has only part of it, and an edit cannot be placed in it for certain")
			return
		}
		if strings.HasPrefix(t.Content, bom) {
			earlier = bom + earlier
		}
		t.learnEdited(earlier, c, t.assumes)
	}
}

// learnEdited takes the text before an edit, which keeps the line endings that it finds.
func (t *track) learnEdited(text string, c *wire.Content, assumes Assumptions) {
	content, ok := dressed(text, t.Content, false)
	if !ok && !slices.ContainsFunc(c.Replacements, func(r wire.Replacement) bool { return strings.Contains(r.Old+r.New, "\n") }) {
		content, ok = withEndingsOf(text, t.Content)
	}
	switch {
	case garbled(text):
		t.lose(lostBytes)
	case !ok:
		t.lose(lostEndings)
	case c.EvensEndings && strings.Contains(content, "\r\n"):
		t.learnText(content, FromEdit, assumes|SameEndings)
	case c.EvensEndings:
		t.learnText(content, FromEdit, assumes|PlainEndings)
	default:
		t.learnText(content, FromEdit, assumes)
	}
}

func (t *track) undoWrite(c *wire.Content) {
	t.checkLeft(*c.Written)
	if c.Created {
		t.learn(File{}, FromEdit, 0)
		return
	}
	if c.Seen != nil {
		t.learnSeen(*c.Seen, FromEdit)
		return
	}
	// Without an edit's strings, there is no telling whether two spaces were a tab.
	indented := slices.ContainsFunc(removedLines(c.Patch), func(line string) bool { return strings.HasPrefix(line, "  ") })
	if earlier, fits := patchReader(nil).unapply(plain(*c.Written), c.Patch); fits && len(c.Patch) > 0 && !indented {
		t.learnSeen(earlier, FromEdit)
	} else {
		t.lose("Write replaced it, and the transcript does not hold all that it replaced")
	}
}

// spaced is a line as an edit's patch has it.
func spaced(line string) string {
	rest := strings.TrimLeft(line, "\t")
	return strings.Repeat("  ", len(line)-len(rest)) + rest
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// patchReader gives each removed line the first of the indents that the patch would show as its own.
func patchReader(indents []string) hunkReader {
	return hunkReader{
		matches: func(recorded, line string) bool { return plain(recorded) == spaced(line) || plain(recorded) == line },
		removed: func(recorded string) string {
			shown := indentOf(recorded)
			if i := slices.IndexFunc(indents, func(indent string) bool { return spaced(indent) == shown }); i >= 0 {
				recorded = indents[i] + recorded[len(shown):]
			}
			return plain(recorded)
		},
	}
}

// unreplace finds the text before an edit whose record does not hold the file.
func unreplace(later string, c *wire.Content) (string, bool) {
	if len(c.Patch) == 0 {
		return unreplaceUnique(later, c.Replacements)
	}
	// The patch gives the place, and all of the text but its indents. Those come from the edit's own
	// strings or from the lines that it left, and redoing the edit shows whether they are right.
	var fromEdit, fromFile []string
	for _, r := range c.Replacements {
		for line := range strings.Lines(r.Old) {
			fromEdit = append(fromEdit, indentOf(line))
		}
	}
	lines := slices.Collect(strings.Lines(later))
	for _, h := range c.Patch {
		for i := max(h.NewStart-1, 0); i < min(h.NewStart-1+h.NewLines, len(lines)); i++ {
			fromFile = append(fromFile, indentOf(lines[i]))
		}
	}
	for _, indents := range [][]string{slices.Concat(fromEdit, fromFile), slices.Concat(fromFile, fromEdit), nil} {
		if earlier, fits := patchReader(indents).unapply(later, c.Patch); fits && earlier != later && leadsTo(earlier, later, c.Replacements) {
			return earlier, true
		}
	}
	return "", false
}

// unreplaceUnique needs each new text to stand in just one place.
func unreplaceUnique(text string, replacements []wire.Replacement) (string, bool) {
	for _, r := range slices.Backward(replacements) {
		at := strings.Index(text, r.New)
		mayHaveBeenCurly := strings.ContainsAny(r.Old, `'"`) && straight(text) != text
		if r.New == "" || at < 0 || at != strings.LastIndex(text, r.New) || mayHaveBeenCurly {
			return "", false
		}
		text = text[:at] + r.Old + text[at+len(r.New):]
	}
	return text, true
}
