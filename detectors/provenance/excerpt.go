package provenance

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"hushlint/detectors/redact"
	"hushlint/ingest/search"
	"hushlint/ingest/search/phrase"
	"hushlint/ingest/wire"
)

const (
	// maskedBytes on each side of a match are masked together: more than any private key takes.
	maskedBytes = 16 << 10
	// The characters that an excerpt shows on each side of a match, and of the match.
	contextRunes = 70
	matchRunes   = 200
)

// An Excerpt is a match with a little of the text around it.
type Excerpt struct{ Before, Match, After redact.Text }

func (e Excerpt) whole() redact.Text { return e.Before + e.Match + e.After }

// maskedExcerpt takes back what [Tracer.excerpter] gave to the search.
func maskedExcerpt(e search.Excerpt) Excerpt {
	return Excerpt{redact.Text(e.Before), redact.Text(e.Match), redact.Text(e.After)}
}

// excerpter is for one session. It skips the masking for a hit that is too late to be listed,
// as all are that come after the first few of a long session.
func (t *Tracer) excerpter() search.Excerpter {
	first, latest := map[uint64]bool{}, int64(math.MinInt64)
	return func(m search.Match, text string, from, to int) search.Excerpt {
		if m.Time.UnixMilli() > t.cutoff.Load() {
			return search.Excerpt{}
		}
		if len(first) < t.limit && mayHaveMet(m) && t.filter.PicksTime(m.Time) && t.wantsKind(m) { // an unsent one may turn out to be an echo
			if first[t.keyOf(m)], latest = true, max(latest, m.Time.UnixMilli()); len(first) == t.limit {
				t.lowerCutoff(latest)
			}
		}
		if m.Origin == wire.FromCall { // an argument's name may be what marks it as a secret
			label := m.Name + ": "
			text, from, to = label+text, from+len(label), to+len(label)
		}
		return cutExcerpt(text, from, to, t.wanted, t.policy)
	}
}

// cutExcerpt masks first and cuts second, so no part of a secret shows, even if the match is inside it.
func cutExcerpt(text string, from, to int, wanted *phrase.Phrase, policy redact.Policy) search.Excerpt {
	if policy == redact.Withhold {
		return search.Excerpt{Match: string(policy.Block(text))}
	}
	start := max(from-maskedBytes, 0)
	masked := string(policy.Block(text[start:min(min(to, from+maskedBytes)+maskedBytes, len(text))]))

	// Masking moves the match, or swallows it. The masked text before it shows where it is now.
	at := commonPrefix(masked, string(policy.Block(text[start:from])))
	end := at
	if from, to, found := wanted.Find(masked[at:]); found && from == 0 {
		end += to
	}
	match := firstRunes(masked[at:end], matchRunes)
	before, after := redact.Tail(masked[:at], contextRunes), firstRunes(masked[at+len(match):], contextRunes)
	if len(before) < at {
		before = "…" + before
	}
	if at+len(match)+len(after) < len(masked) {
		after += "…"
	}
	return search.Excerpt{
		Before: strings.TrimLeft(oneLine(before), " "), Match: oneLine(match), After: strings.TrimRight(oneLine(after), " "),
	}
}

func commonPrefix(text, other string) (n int) {
	for n < min(len(text), len(other)) && text[n] == other[n] {
		n++
	}
	for n > 0 && n < len(text) && !utf8.RuneStart(text[n]) {
		n--
	}
	return n
}

func firstRunes(text string, n int) string {
	for i := range text {
		if n == 0 {
			return text[:i]
		}
		n--
	}
	return text
}

// oneLine copies text with each run of white space as one space.
func oneLine(text string) string {
	var line strings.Builder
	for _, r := range text {
		if !unicode.IsSpace(r) {
			line.WriteRune(r)
		} else if !strings.HasSuffix(line.String(), " ") {
			line.WriteByte(' ')
		}
	}
	return line.String()
}
