package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestMentionDropped(t *testing.T) {
	ask := func(s *scene, prompt string, attach func()) ingesttest.Record {
		at := s.Prompt(prompt)
		s.Skills(ingesttest.Skill{Name: "deploy", Description: "Deploys."})
		if attach != nil {
			attach()
		}
		s.Say("Looking.")
		return at
	}
	check(t, mentionDropped, []scenario{
		{"only the first lines arrived", current, func(s *scene) {
			s.Prompt("Review @big.txt")
			s.want(s.MentionCut("big.txt", 9000), app+"big.txt", High, Certain).saying("2000 of 9000")
			s.Say("Fine.")
		}},
		{"the client refused it", windows, func(s *scene) {
			s.Prompt(`Review @db/big.sql`)
			s.want(s.MentionRefused("db/big.sql", 300<<10), `C:\Users\dev\app\db\big.sql`, High, Certain).saying("300 KB")
			s.Say("Fine.")
		}},
		{"an older client drops it without a word", client("2.1.289"), func(s *scene) {
			s.want(ask(s, "Compare @big.txt with @a.txt", func() { s.Mention("a.txt", "a") }), app+"big.txt", Medium, Likely)
		}},
		{"a file of the same name elsewhere arrived, but not this one", client("2.1.289"), func(s *scene) {
			s.want(ask(s, "Compare @old/a.txt with @new/a.txt", func() { s.Mention("new/a.txt", "a") }), app+"old/a.txt", Medium, Likely)
		}},
		{"the client misses a mention in brackets", current, func(s *scene) {
			s.want(ask(s, "See the notes (@docs/b.txt)", nil), app+"docs/b.txt", Medium, Likely).saying("Put a space")
		}},
		{"a Read that failed is no recovery", current, func(s *scene) {
			s.Prompt("Review @big.txt")
			s.want(s.MentionRefused("big.txt", 300<<10), app+"big.txt", High, Certain)
			s.Read("big.txt", ingesttest.Fails("File content exceeds maximum allowed size"))
		}},
		{"a PDF came only by reference", current, func(s *scene) {
			s.Prompt("Review @spec.pdf")
			s.want(s.MentionPDF("spec.pdf", 40), app+"spec.pdf", High, Certain).saying("40 pages")
		}},
		{"some of its pages were read", current, func(s *scene) {
			s.Prompt("Review @spec.pdf")
			s.want(s.MentionPDF("spec.pdf", 40), app+"spec.pdf", Low, Certain).saying("19 stayed unread")
			s.Call("Read", ingesttest.Input{"file_path": app + "spec.pdf", "pages": "1-20"})
			s.Call("Read", ingesttest.Input{"file_path": app + "spec.pdf", "pages": "40"})
		}},
		{"a small PDF was not shown", current, func(s *scene) {
			s.Prompt("Review @spec.pdf")
			s.want(s.Mention("spec.pdf", ""), app+"spec.pdf", High, Certain).saying("none of it")
			s.replace(`"type":"file"`, `"type":"file","saysContentIsNotShown":true`)
		}},
		{"a folder's list was cut", current, func(s *scene) {
			s.Prompt("What is in @data/ ?")
			s.want(s.MentionFolder("data", 1500), app+"data", High, Certain).saying("1000 of the folder's 1500")
		}},
		{"the model needed only the path", current, func(s *scene) {
			s.want(ask(s, "Embed @src/hero.webm", nil), app+"src/hero.webm", Info, Likely)
			s.Bash("ls -l src/hero.webm")
		}},

		{"all pages were read", current, func(s *scene) {
			ask(s, "Review @spec.pdf", func() { s.MentionPDF("spec.pdf", 12) })
			s.Call("Read", ingesttest.Input{"file_path": app + "spec.pdf", "pages": "1-12"})
		}},
		{"a folder's list just fits", current, func(s *scene) { ask(s, "What is in @data/ ?", func() { s.MentionFolder("data", 1000) }) }},
		{"the transcript was stripped of its attachments", current, func(s *scene) {
			s.Prompt("Review @src/a.go")
			s.Say("Fine.")
			s.unknown = 1
		}},
		{"the model read it afterwards", current, func(s *scene) {
			ask(s, "Review @big.txt", func() { s.MentionRefused("big.txt", 300<<10) })
			s.Read("big.txt")
		}},
		{"the model searched it afterwards", client("2.1.289"), func(s *scene) {
			ask(s, "Review @big.txt", nil)
			s.Bash("grep -n TODO big.txt")
		}},
		{"a range arrived as asked", current, func(s *scene) { ask(s, "Review @notes.txt#L5-10", func() { s.Mention("notes.txt", "a") }) }},
		{"it arrived amid Japanese", current, func(s *scene) { ask(s, "@資料.txtを読んで", func() { s.Mention("資料.txt", "a") }) }},
		{"a repeated mention is not sent again", current, func(s *scene) {
			ask(s, "Review @a.txt", func() { s.Mention("a.txt", "a") })
			s.replace(`"type":"file"`, `"type":"already_read_file"`)
		}},
		{"none of these is a file", current, func(s *scene) {
			ask(s, "Mail dev@example.com and @alice about @types/node, the @acme/ packages, @pytest.fixture and @agent-Explore", nil)
		}},
		{"Esc came before anything was attached", current, func(s *scene) {
			s.Prompt("Review @big.txt")
			s.Skills(ingesttest.Skill{Name: "deploy", Description: "Deploys."})
			s.Interrupt()
		}},
		{"the client attaches files again after a compaction", current, func(s *scene) {
			ask(s, "Go on.", nil)
			s.Compact("We read big.txt.")
			s.MentionCut("big.txt", 9000)
		}},
		{"an old client delivers without recording", client("2.0.76"), func(s *scene) {
			ask(s, "Review @big.txt", nil)
			s.unknown = 1
		}},
	})
}
