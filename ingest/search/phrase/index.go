package phrase

import (
	"encoding/binary"
	"unsafe"
)

const (
	caseBit  = 0x20
	eachByte = 0x0101010101010101
	block    = 32 // the places that are ruled out at once
)

// indexLoosely is strings.Index with the ASCII case bit of every byte ignored.
// Transcripts are full of letters and backslashes, so hopping from one first byte
// to the next would be slow. It tests the first and last byte at 32 places at once.
func indexLoosely(text, needle string) int {
	data := unsafe.Slice(unsafe.StringData(text), len(text))
	last := len(needle) - 1
	head, tail := uint64(needle[0]|caseBit)*eachByte, uint64(needle[last]|caseBit)*eachByte
	for at := 0; at+last < len(text); at += block {
		at += skipBlocks(data[at:], data[at+last:], head, tail)
		for i := at; i < min(at+block, len(text)-last); i++ {
			if text[i]|caseBit == byte(head) && hasLoosePrefix(text[i:], needle) {
				return i
			}
		}
	}
	return -1
}

// skipBlocks measures the whole blocks in which no place has head in heads and tail in tails.
func skipBlocks(heads, tails []byte, head, tail uint64) (skipped int) {
	for ; skipped+block <= len(tails); skipped += block {
		h, t := (*[block]byte)(heads[skipped:]), (*[block]byte)(tails[skipped:])
		found := zeroBytes(differ(h[0:], head)|differ(t[0:], tail)) | zeroBytes(differ(h[8:], head)|differ(t[8:], tail)) |
			zeroBytes(differ(h[16:], head)|differ(t[16:], tail)) | zeroBytes(differ(h[24:], head)|differ(t[24:], tail))
		if found&(0x80*eachByte) != 0 {
			break
		}
	}
	return skipped
}

func differ(eight []byte, want uint64) uint64 {
	return (binary.LittleEndian.Uint64(eight) ^ want) &^ (caseBit * eachByte)
}

// zeroBytes sets the top bit of some byte if any byte of x is zero.
func zeroBytes(x uint64) uint64 { return (x - eachByte) &^ x }

func hasLoosePrefix(text, prefix string) bool {
	for i := range len(prefix) {
		if text[i]|caseBit != prefix[i]|caseBit {
			return false
		}
	}
	return true
}
