package restore

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"hushlint/detectors/redact"
	"hushlint/detectors/rollback"
	"hushlint/reports/screen"
)

func text(content string) rollback.File {
	return rollback.File{Kind: rollback.Regular, Content: content}
}

func TestGitAppliesThePatchToTheByte(t *testing.T) {
	random, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	pieces := []string{"a\n", "a\n", "b\n", "\n", "c\r\n", "-- d\n", "\\ e\n", "\xff\x00\n", "f", "\r", "@@ -1 +1 @@\n"}
	var changes []rollback.Change
	for i := range 300 {
		var now, then strings.Builder
		for range random.IntN(60) {
			piece, fate := pieces[random.IntN(len(pieces))], random.IntN(12)
			if fate != 0 {
				now.WriteString(piece)
			}
			if fate != 1 {
				then.WriteString(piece)
			}
		}
		change := rollback.Change{Name: fmt.Sprintf("ファイル %d", i), Now: text(now.String()), Then: text(then.String())}
		if err := os.WriteFile(filepath.Join(dir, change.Name), []byte(now.String()), 0o644); err != nil {
			t.Fatal(err)
		}
		if !change.Now.Same(change.Then) {
			changes = append(changes, change)
		}
	}
	var patch strings.Builder
	if err := WritePatch(&patch, changes); err != nil {
		t.Fatal(err)
	}
	apply := exec.Command("git", "--git-dir="+os.DevNull, "-c", "core.autocrlf=false", "apply", "--whitespace=nowarn")
	apply.Dir, apply.Stdin, apply.Env = dir, strings.NewReader(patch.String()), []string{"HOME=" + t.TempDir()}
	if output, err := apply.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	for _, change := range changes {
		if got, _ := os.ReadFile(filepath.Join(dir, change.Name)); string(got) != change.Then.Content {
			t.Errorf("%q became %q, not %q", change.Now.Content, got, change.Then.Content)
		}
	}
}

func TestTerminalDiffShowsNoSecretAndNoEscape(t *testing.T) {
	token := "ghp_" + strings.Repeat("aB3x", 9)
	changes := []rollback.Change{
		{Name: ".env\x1b[2J", Then: text("PORT=80\x1b]0;title\a\nGITHUB_TOKEN=" + token + "\n")},
		{Name: "logo.png", Now: text("\x89PNG\x00"), Then: text("\x89PNG\x00\x01")},
	}
	var out strings.Builder
	if err := WriteDiff(&out, screen.Style{Width: 80}, changes, redact.Mask); err != nil {
		t.Fatal(err)
	}
	if got := out.String(); strings.Contains(got, token) || strings.ContainsAny(got, "\x1b\x00\a") || !strings.Contains(got, "+PORT=80") {
		t.Errorf("got %q", got)
	}
}
