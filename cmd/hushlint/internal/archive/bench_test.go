package archive_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"hushlint/cmd/hushlint/internal/archive"
	"hushlint/ingest/source"
)

func BenchmarkFirstRunOnManySmallFiles(b *testing.B) {
	folder, content := b.TempDir(), []byte(strings.Repeat(transcript("small"), 5))
	for i := range 10_000 {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%08d%s.jsonl", i, id[8:])), content, 0o600); err != nil {
			b.Fatal(err)
		}
	}
	for b.Loop() {
		if _, err := archive.Update(b.TempDir(), []source.Root{{Path: folder}}, archive.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
