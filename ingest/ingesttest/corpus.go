package ingesttest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"
)

// A Style is a kind of transcript. The two stress a reader in different ways.
type Style int

const (
	// LongSessions are those of older clients: many short records, with most
	// bytes in tool results and progress.
	LongSessions Style = iota
	// RecentClients write short sessions, with most bytes in copies of the request.
	RecentClients
)

// A Corpus describes a folder of made-up sessions for benchmarks. Tools,
// sizes and failures are mixed as in real use. The same Corpus gives the same bytes.
type Corpus struct {
	Seed  int
	Style Style
	// Bytes is the total size to reach. Each session finishes its last turn,
	// and the smallest is about 2.5 KB, or 150 KB for RecentClients.
	Bytes int64
	// Sessions is how many share those bytes. By default a session has about
	// 700 KB, or 200 KB for RecentClients.
	Sessions int
	// Sessions begin evenly between Start and End, and no record or file is
	// dated outside. The default is the 30 days to 2026-12-31 UTC.
	Start, End time.Time
}

// Totals say what a Corpus came to, so that a benchmark can check its answers.
type Totals struct {
	Sessions int
	Bytes    int64
	Usage    Usage
}

// Write streams the corpus into an empty projects folder, on all cores.
func (c Corpus) Write(dir string) (Totals, error) {
	c.End = cmp.Or(c.End, time.Date(2026, 12, 31, 0, 0, 0, 0, time.UTC))
	c.Start = cmp.Or(c.Start, c.End.AddDate(0, 0, -30))
	if c.Bytes <= 0 || c.Sessions < 0 || !c.Start.Before(c.End) {
		return Totals{}, errors.New("a corpus needs a positive size and a Start before its End")
	}
	c.Sessions = cmp.Or(c.Sessions, int(max(1, c.Bytes/choose[int64](c.Style == RecentClients, 200_000, 700_000))))

	parts := make([]Totals, c.Sessions)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, size := range c.sessionSizes() {
		group.Go(func() (err error) {
			parts[i], err = c.newAuthor(i, size, dir).writeSession()
			return err
		})
	}
	err := group.Wait()
	totals := Totals{Sessions: c.Sessions}
	for _, part := range parts {
		totals.Bytes += part.Bytes
		totals.Usage.add(part.Usage)
	}
	return totals, err
}

// sessionSizes shares out the bytes unevenly: most sessions are small, a few large.
func (c Corpus) sessionSizes() []int64 {
	random := seeded(fmt.Sprint("sizes ", c.Seed))
	spread := choose(c.Style == RecentClients, 0.25, 1.1)
	weights, sum := make([]float64, c.Sessions), 0.0
	for i := range weights {
		weights[i] = math.Exp(spread * random.NormFloat64())
		sum += weights[i]
	}
	sizes := make([]int64, c.Sessions)
	for i, weight := range weights {
		sizes[i] = int64(float64(c.Bytes) * weight / sum)
	}
	return sizes
}

func (c Corpus) newAuthor(index int, size int64, dir string) *author {
	name := fmt.Sprint("corpus ", c.Seed, " ", c.Style, " ", index)
	random := seeded(name + " options")
	start := c.Start.Add(c.End.Sub(c.Start) / time.Duration(c.Sessions) * time.Duration(index))
	options := Options{
		Start:   start,
		Cwd:     fmt.Sprintf("/home/dev/code/project%02d", random.IntN(12)),
		Version: pick(random, "2.0.76", "2.1.38", "2.1.42", "2.1.50", "2.1.50", "2.1.75", "2.1.220"),
		Model:   pick(random, "claude-opus-4-6", "claude-opus-4-5-20251101", "claude-opus-4-6", "claude-sonnet-4-5-20250929"),
	}
	if c.Style == RecentClients {
		options.Version = pick(random, "2.1.333", "2.1.341", "2.1.358")
		options.Model = pick(random, "claude-opus-5-6", "claude-opus-5-5", "claude-sonnet-5-6")
		options.Mode = pick(random, "auto", "acceptEdits", "default")
	}
	s := NewSession(name, options)
	// Hurry a session that could otherwise run past the end. No record, with
	// its share of the pauses, takes more than one tick for 150 bytes.
	s.pace = min(s.pace, c.End.Sub(start)/time.Duration(size/150+500))
	return &author{Session: s, dir: dir, size: size}
}

// An author makes up one session of a corpus.
type author struct {
	*Session
	dir     string
	size    int64
	flushed int64
}

func (a *author) writeSession() (Totals, error) {
	const flushAt = 1 << 20
	for first := true; first || a.room() > 0; first = false {
		a.turn(first)
		if len(a.data) < flushAt && a.room() > 0 {
			continue
		}
		if err := a.flush(); err != nil {
			return Totals{}, err
		}
	}
	return Totals{Bytes: a.flushed, Usage: a.billed}, nil
}

// room is how many bytes are still to be written.
func (a *author) room() int64 { return a.size - a.flushed - a.buffered() }

func (a *author) buffered() int64 {
	n := len(a.data)
	for _, agent := range a.agents {
		n += len(agent.data)
	}
	return int64(n)
}

// flush moves what is in memory to disk, so that a session of any size fits.
func (a *author) flush() error {
	err := errors.Join(a.store(a.Path(a.dir), choose(a.flushed == 0, os.O_TRUNC, os.O_APPEND), a.data), a.saveAgents(a.dir))
	a.flushed += a.buffered()
	a.data, a.agents = a.data[:0], nil
	return err
}
