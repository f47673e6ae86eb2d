package wording

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const longReply = "## Root cause\n\n" +
	"The worker acknowledged a message after its lease had run out, so the queue had already handed it to another worker. " +
	"Both then wrote the same row.\n\n" +
	"| Case | Before | After |\n|---|---|---|\n| Slow handler | two rows | one row |\n\n" +
	"```go\nif lease.Expired() {\n\treturn ErrLate\n}\n```\n\n" +
	"- `worker.go` holds the lease\n- `queue.go` renews it\n- [x] Reproduced under load\n\n" +
	"The window is about 40 ms, which is why it shows only at peak. Would you like a test for it as well?"

// A rule is named by a string, so the compiler cannot tell that a language lacks it.
func TestBothLanguagesDefineEveryMeaning(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	call, name := regexp.MustCompile(`(?i)says?\(.*`), regexp.MustCompile(`"([a-z-]+)"`)
	checked := 0
	for _, file := range slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") }) {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range name.FindAllStringSubmatch(strings.Join(call.FindAllString(string(source), -1), "\n"), -1) {
			checked++
			for _, language := range []string{"english", "japanese"} {
				if !strings.Contains("\n"+ruleSource(language), "\n"+m[1]+":") {
					t.Errorf("%s asks for %s, which %s does not define", file, m[1], language)
				}
			}
		}
	}
	if checked == 0 {
		t.Error("found no rule names in the source")
	}
}

// FuzzWording checks that no text makes a reader fail, and that what it finds is a part of the text.
func FuzzWording(f *testing.F) {
	for _, seed := range []string{
		longReply, "I'll now fix it.", "All done!\n- [x] a\n- [ ] b", "「`修正しました。", "続けますか？ 完了を待っています。",
		"Never edit with sed. The page doesn't say.", "```\n\xff", "1. \n#\n- ", "won't'll n't",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		reply, prompt := Reply(text), Prompt(text)
		promise, wait := reply.Closing().Promise, reply.Closing().Wait
		checkIn, _ := reply.CheckIn()
		claim, _ := reply.EditClaim()
		done, _ := reply.Done(prompt)
		ban, _ := ForbidsShellEdits(text)
		absence, _ := ClaimsAbsence(text)
		for _, found := range append(reply.Unticked(), promise.Sentence, wait.Sentence, checkIn.Sentence, claim.Sentence, done, ban, absence) {
			if !strings.Contains(text, found) {
				t.Errorf("%q is not in %q", found, text)
			}
		}
		if prompt.OrdersChange() && prompt.AsksForWords() {
			t.Errorf("%q both orders a change and only asks for words", text)
		}
	})
}

// BenchmarkEnding reads what is read of a turn that changed nothing and has no open tasks.
func BenchmarkEnding(b *testing.B) {
	for b.Loop() {
		Reply(longReply).Closing()
		Reply(longReply).EditClaim()
		Reply(longReply).Unticked()
	}
}

func BenchmarkForbidsShellEdits(b *testing.B) {
	instructions := strings.Repeat(longReply+"\n", 300)
	b.SetBytes(int64(len(instructions)))
	for b.Loop() {
		ForbidsShellEdits(instructions)
	}
}

func BenchmarkCompile(b *testing.B) {
	for b.Loop() {
		compile("english")
		compile("japanese")
	}
}
