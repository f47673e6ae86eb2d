package redact

import (
	"fmt"
	"strings"
)

// Text is fit to show: a constant, a number in words, what a [Policy] returned, or several of these joined with +.
// Findings, reports and renderers take nothing else, so the compiler refuses a string from a transcript.
// Do not convert a string to Text; a test lists the few files that may.
type Text string

// Clone copies the text, so that it does not keep in memory what it was cut from.
func (t Text) Clone() Text { return Text(strings.Clone(string(t))) }

// Word is one of the program's own names, such as a severity or a client's version.
func Word(name fmt.Stringer) Text { return Text(name.String()) }

// Sprintf is [fmt.Sprintf] for Text, so each verb is a %s.
func Sprintf(format Text, args ...Text) Text {
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg
	}
	return Text(fmt.Sprintf(string(format), values...))
}

// Join is [strings.Join] for Text, or any one kind of string.
func Join[S ~string](parts []S, separator S) S {
	var joined strings.Builder
	for i, part := range parts {
		if i > 0 {
			joined.WriteString(string(separator))
		}
		joined.WriteString(string(part))
	}
	return S(joined.String())
}

// Lines splits text at each line break.
func Lines(text Text) (lines []Text) {
	for line := range strings.SplitSeq(string(text), "\n") {
		lines = append(lines, Text(line))
	}
	return lines
}

// Repeat is [strings.Repeat] for Text.
func Repeat(text Text, count int) Text { return Text(strings.Repeat(string(text), count)) }

// Replace is a [strings.Replacer] for Text: it replaces each old text with the new one that follows it, in one pass.
func Replace(text Text, oldNew ...Text) Text {
	pairs := make([]string, len(oldNew))
	for i, part := range oldNew {
		pairs[i] = string(part)
	}
	return Text(strings.NewReplacer(pairs...).Replace(string(text)))
}

// Contains is [strings.Contains] for Text.
func Contains(text, part Text) bool { return strings.Contains(string(text), string(part)) }

// TrimPrefix is [strings.TrimPrefix] for Text.
func TrimPrefix(text, prefix Text) Text {
	return Text(strings.TrimPrefix(string(text), string(prefix)))
}

// TrimSuffix is [strings.TrimSuffix] for Text.
func TrimSuffix(text, suffix Text) Text {
	return Text(strings.TrimSuffix(string(text), string(suffix)))
}

// TrimLeft is [strings.TrimLeft] for Text.
func TrimLeft(text Text, cutset string) Text { return Text(strings.TrimLeft(string(text), cutset)) }

// TrimRight is [strings.TrimRight] for Text.
func TrimRight(text Text, cutset string) Text { return Text(strings.TrimRight(string(text), cutset)) }

// TrimSpace is [strings.TrimSpace] for Text.
func TrimSpace(text Text) Text { return Text(strings.TrimSpace(string(text))) }

// Capital begins a sentence with text whose first letter is ASCII.
func Capital(text Text) Text { return Text(strings.ToUpper(string(text[:1]))) + text[1:] }
