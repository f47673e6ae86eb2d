package wire

import (
	"maps"
	"slices"
	"strings"
)

// Printed is a tool's output as the model received it, still undecoded. It is valid as long as its record.
// Most of a transcript is such output, so ask it only about a call whose answer matters.
type Printed struct{ content value }

// Printed is the text of the output.
func (o Output) Printed() Printed { return Printed{o.block.Content} }

// maxLines keeps the work small, however often an output repeats a marker.
const maxLines = 256

// Lines returns, in order, the lines that hold any of the markers, or the last 256 of them. Only those are decoded.
// A marker is matched against JSON, so it must be ASCII with no quote, backslash, slash, angle bracket or ampersand.
func (p Printed) Lines(markers ...string) []string {
	raw := p.content.peek()
	var ends map[int]int // of the lines found, by their start
	for _, marker := range markers {
		for from := 0; ; {
			i := strings.Index(raw[from:], marker)
			if i < 0 {
				break
			}
			if ends == nil {
				ends = map[int]int{}
			}
			start := lineStart(raw, from+i)
			from = lineEnd(raw, from+i+len(marker))
			ends[start] = from
		}
	}
	if ends == nil {
		return nil
	}
	starts := slices.Sorted(maps.Keys(ends))
	starts = starts[max(len(starts)-maxLines, 0):]
	lines := make([]string, len(starts))
	for i, start := range starts {
		lines[i] = strings.TrimSuffix(value(`"`+raw[start:ends[start]]+`"`).text(), "\r")
	}
	return lines
}

// lineStart goes back from i, in a JSON string, to just after a line break or the opening quote.
func lineStart(raw string, i int) int {
	for ; i > 0; i-- {
		if c := raw[i-1]; c == 'n' && isEscaped(raw, i-1) || c == '"' && !isEscaped(raw, i-1) {
			break
		}
	}
	return i
}

// lineEnd goes on from i, in a JSON string, to a line break or the closing quote.
func lineEnd(raw string, i int) int {
	for ; i < len(raw) && raw[i] != '"' && !strings.HasPrefix(raw[i:], `\n`); i++ {
		if raw[i] == '\\' {
			i++
		}
	}
	return min(i, len(raw))
}

// isEscaped reports whether an odd number of backslashes stand before i.
func isEscaped(raw string, i int) bool { return (i-len(strings.TrimRight(raw[:i], `\`)))%2 == 1 }

// End is the last bytes of the output, counted as JSON. Its first line may be cut.
func (p Printed) End(size int) Printed {
	raw := p.content.peek()
	if len(raw) <= size {
		return p
	}
	return Printed{p.content[len(raw)-size:]}
}
