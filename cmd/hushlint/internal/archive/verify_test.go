package archive_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"hushlint/cmd/hushlint/internal/archive"
)

var verify = archive.Options{Verify: true}

var harms = map[string]func(packed []byte) []byte{
	"cut short":    func(b []byte) []byte { return b[:len(b)/2] },
	"emptied":      func([]byte) []byte { return nil },
	"zeroed":       func(b []byte) []byte { return make([]byte, len(b)) },
	"a bit":        func(b []byte) []byte { b[len(b)/2] ^= 1; return b },
	"its checksum": func(b []byte) []byte { b[len(b)-1] ^= 1; return b },
}

// spoil harms the copy of the live file, and returns what is left of it.
func spoil(t *testing.T, dest string, harm func([]byte) []byte) string {
	t.Helper()
	path := filepath.Join(dest, live+".zst")
	packed, err := os.ReadFile(path)
	check(t, err)
	packed = harm(packed)
	check(t, os.WriteFile(path, packed, 0o600))
	return string(packed)
}

// manyBlocks is long enough that a copy of it yields some content before it fails.
func manyBlocks() string {
	var text []byte
	for i := range 40_000 {
		text = fmt.Appendln(text, "line", i)
	}
	return string(text)
}

func TestADamagedCopyIsReplacedAndKeptAside(t *testing.T) {
	long := manyBlocks()
	for name, harm := range harms {
		for change, now := range map[string]string{"same": long, "grown": long + "more\n", "shrunk": long[:100]} {
			t.Run(name+", "+change, func(t *testing.T) {
				source, dest := tree{live: long}.save(t, t.TempDir(), 1), newDest(t)
				update(t, dest, source)
				tree{live: now}.save(t, source, 1)
				for n := 1; n <= 2; n++ {
					left := spoil(t, dest, harm)
					if result := update(t, dest, source); result.Repaired != 1 || result.Unchanged != 0 {
						t.Errorf("got %+v, want 1 repaired", result)
					}
					wantTree(t, dest, tree{live: now})
					if kept, err := os.ReadFile(filepath.Join(dest, archive.DamagedFolder, fmt.Sprint(live, ".zst.", n))); err != nil || string(kept) != left {
						t.Errorf("damaged copy %d was not kept: %v", n, err)
					}
				}
			})
		}
	}
}

func TestVerifyRepairsDamageThatKeptTheSizeAndDate(t *testing.T) {
	source, dest := tree{live: "a\n"}.save(t, t.TempDir(), 1), newDest(t)
	update(t, dest, source)
	spoil(t, dest, harms["its checksum"])
	check(t, os.Chtimes(filepath.Join(dest, live+".zst"), december(1), december(1)))
	if result := run(t, verify, dest, source); result.Repaired != 1 || result.Sound != 1 || len(result.Unsound) > 0 {
		t.Errorf("got %+v, want 1 repaired and whole", result)
	}
	wantTree(t, dest, tree{live: "a\n"})
}

func TestVerifyNamesAndLeavesACopyWithNoSource(t *testing.T) {
	for name, harm := range harms {
		dest := newDest(t)
		update(t, dest, tree{live: "a long enough line\n", ownFiles + "tool-results/empty.txt": ""}.save(t, t.TempDir(), 1))
		spoil(t, dest, harm)
		result := run(t, verify, dest)
		if result.Sound != 1 || len(result.Unsound) != 1 {
			t.Fatalf("%s: got %+v, want 1 whole and 1 not", name, result)
		}
		_, err := os.Stat(result.Unsound[0].Path)
		check(t, err)
	}
}

func TestVerifySetsAsideACopyThatTheNextGenerationReplaced(t *testing.T) {
	source, dest := t.TempDir(), newDest(t)
	update(t, dest, tree{live: "a\n"}.save(t, source, 1))
	update(t, dest, tree{live: "b\n"}.save(t, source, 2))
	spoil(t, dest, harms["cut short"])
	if result := run(t, verify, dest); result.Superseded != 1 || len(result.Unsound) > 0 {
		t.Errorf("got %+v, want 1 superseded", result)
	}
	wantTree(t, dest, tree{second: "b\n"})
}
