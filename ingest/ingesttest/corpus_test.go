package ingesttest_test

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hushlint/ingest/ingesttest"
)

func TestCorpus(t *testing.T) {
	tests := map[string]ingesttest.Corpus{
		"long sessions":  {Bytes: 3 << 20},
		"recent clients": {Bytes: 2 << 20, Style: ingesttest.RecentClients},
		"tiny files":     {Bytes: 1 << 20, Sessions: 100},
		"one session":    {Bytes: 3 << 20, Sessions: 1},
	}
	for name, corpus := range tests {
		t.Run(name, func(t *testing.T) {
			corpus.Start, corpus.End = december(1, 10, 0), december(1, 10, 5)
			dir, again := t.TempDir(), t.TempDir()
			totals, err := corpus.Write(dir)
			must(t, err)
			_, err = corpus.Write(again)
			must(t, err)
			if !maps.Equal(readTree(t, dir), readTree(t, again)) {
				t.Error("the same corpus gave different bytes")
			}
			if got := recount(t, dir, corpus); got != totals {
				t.Errorf("on disk %+v, reported %+v", got, totals)
			}
			if totals.Bytes < corpus.Bytes || totals.Bytes > corpus.Bytes*3/2 {
				t.Errorf("wrote %d bytes, want a little over %d", totals.Bytes, corpus.Bytes)
			}
		})
	}
}

type counted struct {
	Type, UUID string
	Timestamp  time.Time
	Message    struct {
		ID    string
		Usage struct {
			Input      int `json:"input_tokens"`
			Output     int `json:"output_tokens"`
			CacheRead  int `json:"cache_read_input_tokens"`
			CacheWrite int `json:"cache_creation_input_tokens"`
		}
	}
}

// recount totals a corpus from its files, and checks its ids and times on the way.
func recount(t *testing.T, dir string, corpus ingesttest.Corpus) (totals ingesttest.Totals) {
	t.Helper()
	seen := map[string]bool{}
	for path, file := range readTree(t, dir) {
		if !strings.HasSuffix(path, ".jsonl") {
			continue
		}
		totals.Bytes += int64(len(file))
		if !strings.Contains(path, "agent-") {
			totals.Sessions++
		}
		var latest time.Time
		for _, r := range decode[counted](t, file) {
			if r.UUID == "" {
				continue
			}
			if seen[r.UUID] || r.Timestamp.Before(corpus.Start) || r.Timestamp.After(corpus.End) {
				t.Fatalf("%s: record %s at %v is repeated or out of the span", path, r.UUID, r.Timestamp)
			}
			if u := r.Message.Usage; r.Type == "assistant" && !seen[r.Message.ID] {
				totals.Usage.Input += u.Input
				totals.Usage.Output += u.Output
				totals.Usage.CacheRead += u.CacheRead
				totals.Usage.CacheWrite5m += u.CacheWrite
			}
			seen[r.UUID], seen[r.Message.ID], latest = true, true, r.Timestamp
		}
		info, err := os.Stat(filepath.Join(dir, path))
		must(t, err)
		if info.ModTime().Sub(latest).Abs() > time.Second {
			t.Errorf("%s is dated %v, its last record %v", path, info.ModTime(), latest)
		}
	}
	return totals
}

func TestCorpusRefusesNonsense(t *testing.T) {
	for name, corpus := range map[string]ingesttest.Corpus{
		"no size":           {},
		"negative sessions": {Bytes: 1, Sessions: -1},
		"ends too early":    {Bytes: 1, Start: december(2, 0, 0), End: december(1, 0, 0)},
	} {
		if _, err := corpus.Write(t.TempDir()); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func BenchmarkCorpus(b *testing.B) {
	for name, style := range map[string]ingesttest.Style{"long": ingesttest.LongSessions, "recent": ingesttest.RecentClients} {
		b.Run(name, func(b *testing.B) {
			dir := b.TempDir()
			for b.Loop() {
				totals, err := ingesttest.Corpus{Style: style, Bytes: 100 << 20}.Write(dir)
				must(b, err)
				b.SetBytes(totals.Bytes)
			}
		})
	}
}
