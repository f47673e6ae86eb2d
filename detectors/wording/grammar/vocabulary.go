package grammar

import (
	"maps"
	"strings"
)

// maxLists bounds the lists of phrases in one grammar, so that a set of them has a fixed size.
const maxLists = 1024

type listSet [maxLists / 64]uint64

func (s *listSet) add(list int)      { s[list%maxLists/64] |= 1 << (list % 64) }
func (s *listSet) has(list int) bool { return s[list/64]&(1<<(list%64)) != 0 }

// vocabulary is a trie of every phrase, by token. A token's number is also that of the entry for the token alone.
type vocabulary struct {
	tokens  map[string]int32
	longer  map[edge]int32
	entries []entry
	lists   map[string]int
}

type edge struct{ from, token int32 }

type entry struct {
	lists     *listSet // the lists that hold this phrase; nil if it only begins others
	followers uint64   // the followerBit of each token that continues it, which spares most look-ups in longer
}

func followerBit(token int32) uint64 { return 1 << (token % 64) }

// unknown is the token of every word that no rule names. Those after it, up to lastPause, part clauses.
const (
	unknown   = 0
	lastPause = 4
)

func newVocabulary() vocabulary {
	v := vocabulary{
		tokens:  make(map[string]int32, 1536),
		longer:  make(map[edge]int32, 2048),
		entries: make([]entry, lastPause+1, 4096),
		lists:   make(map[string]int, maxLists/2),
	}
	maps.Copy(v.tokens, map[string]int32{",": 1, ":": 2, ";": 3, kindAside: lastPause})
	return v
}

// addList returns the number of a list of phrases. Equal lists share one.
func (v *vocabulary) addList(phrases []string) int {
	key := strings.Join(phrases, "|")
	list, known := v.lists[key]
	if known {
		return list
	}
	list = len(v.lists)
	v.lists[key] = list
	for _, phrase := range phrases {
		at := v.addPhrase(phrase)
		if v.entries[at].lists == nil {
			v.entries[at].lists = new(listSet)
		}
		v.entries[at].lists.add(list)
	}
	return list
}

func (v *vocabulary) addPhrase(phrase string) int32 {
	at := int32(unknown)
	for word := range strings.FieldsSeq(phrase) {
		if isKind(word) {
			at = v.extend(at, word)
			continue
		}
		for t := (tokenizer{text: word}); t.next(); {
			at = v.extend(at, string(t.token()))
		}
	}
	return at
}

func (v *vocabulary) extend(from int32, word string) int32 {
	token := entryFor(v, v.tokens, word)
	if from == unknown {
		return token
	}
	v.entries[from].followers |= followerBit(token)
	return entryFor(v, v.longer, edge{from, token})
}

func entryFor[K comparable](v *vocabulary, index map[K]int32, key K) int32 {
	at, known := index[key]
	if !known {
		at = int32(len(v.entries))
		index[key] = at
		v.entries = append(v.entries, entry{})
	}
	return at
}
