package receipt

import "testing"

func TestCovers(t *testing.T) {
	const line = `hushlint: saved checkpoint 1a2b3c4d without "data/a, \"b\".bin", "build" and 2 more`
	if got := (Receipt{"1a2b3c4d", []string{`data/a, "b".bin`, "build"}, 2}).String(); got != line {
		t.Errorf("got %s", got)
	}
	for name, want := range map[string]bool{
		"app.py": true, "builder.py": true, "data/c.bin": true,
		`data/a, "b".bin`: false, "build/out.js": false, "data": false, ".": false,
	} {
		if Covers(line+"\n", name) != want {
			t.Errorf("%s: covered is not %v", name, want)
		}
	}
	if !Covers("hushlint: saved checkpoint 1a2b3c4d\n", ".") || Covers("formatted 3 files", "app.py") {
		t.Error("only a receipt covers, and a whole one covers all")
	}
}
