package phrase

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxTerms = 48
	// sentenceBytes bounds what counts as the phrase's sentence on each side, and twice that a stretch that resembles it.
	sentenceBytes = 120
	// phraseWeight lets the phrase itself outweigh the rest of its sentence.
	phraseWeight = 3
)

// A Likeness measures how much of a phrase's wording another text has. The sentence around the phrase counts too, for less.
type Likeness struct {
	stems   []stem
	weights []int
	total   int
}

// A Resemblance is the stretch of a text that is most like a phrase.
type Resemblance struct {
	From, To int
	Share    float64 // of the wording, from 0 to 1
}

// NewLikeness takes the phrase text[from:to]. It returns nil if there are too few words to go by.
func NewLikeness(text string, from, to int) *Likeness {
	to = min(to, from+maxBytes)
	before, after := text[max(from-sentenceBytes, 0):from], text[to:min(to+sentenceBytes, len(text))]
	for _, end := range [...]string{"\n", ". ", "! ", "? ", "。"} {
		if i := strings.LastIndex(before, end); i >= 0 {
			before = before[i+len(end):]
		}
		after, _, _ = strings.Cut(after, end)
	}
	l := &Likeness{}
	l.add(text[from:to], phraseWeight)
	l.add(before+" "+after, 1)
	if len(l.stems) < 2 {
		return nil
	}
	return l
}

func (l *Likeness) add(text string, weight int) {
	for t := range terms(text) {
		if len(l.stems) < maxTerms && !slices.Contains(l.stems, t.stem) && !isFiller(text[t.from:t.to]) {
			l.stems, l.weights, l.total = append(l.stems, t.stem), append(l.weights, weight), l.total+weight
		}
	}
}

// In finds the stretch of text with most of the wording. One word alone is no resemblance.
func (l *Likeness) In(text string) (best Resemblance) {
	var seen [maxTerms]term // the last of each
	for t := range terms(text) {
		i := slices.Index(l.stems, t.stem)
		if i < 0 {
			continue
		}
		seen[i] = t
		from, weight := t.from, 0
		for j, other := range seen[:len(l.stems)] {
			if other.to > 0 && t.to-other.from <= 2*sentenceBytes {
				from, weight = min(from, other.from), weight+l.weights[j]
			}
		}
		if share := float64(weight) / float64(l.total); from < t.from && share > best.Share {
			best = Resemblance{from, t.to, share}
		}
	}
	return best
}

// A stem is a hash that is equal for most forms of a word.
type stem uint64

type term struct {
	stem     stem
	from, to int
}

// terms yields the words of a text. In scripts that put no space between words, it yields each pair of characters.
func terms(text string) iter.Seq[term] {
	return func(yield func(term) bool) {
		word, previous := -1, -1 // where the current word and the last unspaced character begin
		for i, r := range text {
			unspaced := r >= 0x3040 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
			if !unspaced && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
				if previous = -1; word < 0 {
					word = i
				}
				continue
			}
			if word >= 0 && !yield(termAt(text, word, i)) ||
				unspaced && previous >= 0 && !yield(termAt(text, previous, i+utf8.RuneLen(r))) {
				return
			}
			if word, previous = -1, -1; unspaced {
				previous = i
			}
		}
		if word >= 0 {
			yield(termAt(text, word, len(text)))
		}
	}
}

func termAt(text string, from, to int) term {
	const shortest, longest, prime = 3, 6, 1099511628211
	word := text[from:to]
	for _, ending := range [...]string{"s", "ing", "ed", "e"} {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) >= shortest {
			word = rest
		}
	}
	t, letters := term{from: from, to: to}, 0
	for _, r := range word {
		if unicode.IsLetter(r) {
			if letters++; letters > longest {
				break
			}
		}
		t.stem = (t.stem ^ stem(unicode.ToLower(r))) * prime
	}
	return t
}

// isFiller spots the English words that any sentence has, and the Japanese endings and particles.
func isFiller(word string) bool {
	const fillers = " a an and are as at be been but by can do does for from had has have i if in is it its me of on or s so " +
		"t that the their then there these they this to was we were which will with you your "
	return strings.Contains(fillers, " "+strings.ToLower(word)+" ") ||
		strings.TrimFunc(word, func(r rune) bool { return unicode.Is(unicode.Hiragana, r) }) == ""
}
