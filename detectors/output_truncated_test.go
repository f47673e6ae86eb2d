package detectors

import (
	"strings"
	"testing"

	"hushlint/ingest/ingesttest"
)

var (
	longOutput = strings.Repeat("ok  line of output\n", 260)
	tooLarge   = []ingesttest.Option{ingesttest.Output(longOutput[:2000]), ingesttest.TooLarge(120_000)}
	firstPage  = []ingesttest.Option{ingesttest.Length(1802), ingesttest.CutAfter(1000)}
)

func TestOutputTruncatedCommands(t *testing.T) {
	cutBash := func(s *scene) ingesttest.Call {
		s.Prompt("Run the tests.")
		return s.Bash("make test", tooLarge...)
	}
	check(t, outputTruncated, []scenario{
		{"the file with the rest was never opened", current, func(s *scene) {
			s.want(cutBash(s).Result, "Bash make test", Info, Certain).saying("2,000 of about 120,0")
		}},
		{"an old client saves nothing", client("2.0.76"), func(s *scene) {
			s.want(cutBash(s).Result, "Bash make test", Info, Certain).saying("Nothing was saved")
		}},
		{"a failing command loses its middle", current, func(s *scene) {
			s.Prompt("Run the tests.")
			s.want(s.Bash("make test", ingesttest.ExitsCut(2, longOutput, 20_011, longOutput)).Result, "Bash make test", Info, Certain).saying("middle")
		}},
		{"a Japanese head moves the marker off the middle byte", current, func(s *scene) {
			s.Prompt("Run the tests.")
			call := s.Bash("make test", ingesttest.ExitsCut(2, strings.Repeat("あ", 5000), 20_011, longOutput))
			s.want(call.Result, "Bash make test", Info, Certain)
		}},
		{"the look at the saved file was denied", current, func(s *scene) {
			call := cutBash(s)
			s.Read(call.SavedTo, ingesttest.Denied())
			s.want(call.Result, "Bash make test", Info, Certain)
		}},
		{"a whole run before the cut one makes up for nothing", current, func(s *scene) {
			s.Prompt("Run the tests.")
			s.Bash("make test")
			s.want(cutBash(s).Result, "Bash make test", Info, Certain)
		}},
		{"a headless subagent has only the text", headless, func(s *scene) {
			s.Prompt("Run the tests.")
			s.want(s.Agent("Explore", "Run them.").Bash("make test", tooLarge...).Result, "Bash make test", Info, Certain)
		}},
		{"an MCP result is cut with no error flag", current, func(s *scene) {
			s.Prompt("List them.")
			call := s.Call("mcp__db__dump", nil, ingesttest.Output("Error: result (240,009 characters) exceeds maximum allowed tokens. Output has been saved to /home/dev/r.txt.\nFormat: text"))
			s.want(call.Result, "mcp__db__dump", Info, Certain).saying("240,009", "MAX_MCP_OUTPUT_TOKENS")
		}},
		{"a hook's output is cut", current, func(s *scene) {
			s.want(s.RunHook("SessionStart:startup", ingesttest.HookPrintsTooMuch("brief.sh", 30_000)), "SessionStart hook brief.sh", Medium, Certain)
			s.Prompt("Hello.")
		}},

		{"the saved file was read", current, func(s *scene) { s.Read(cutBash(s).SavedTo) }},
		{"the saved file was searched", current, func(s *scene) { s.Bash(`grep -n FAIL "` + cutBash(s).SavedTo + `"`) }},
		{"a subagent read the saved file", current, func(s *scene) {
			saved := cutBash(s).SavedTo
			s.Agent("Explore", "Find the failure.").Read(saved)
		}},
		{"the command was run again, filtered", current, func(s *scene) {
			cutBash(s)
			s.Bash("make test 2>&1 | tail -20")
		}},
		{"output quotes the markers", current, func(s *scene) {
			s.Prompt("Read the notes.")
			s.Bash("cat notes", ingesttest.Output("See:\n<persisted-output>\nOutput too large (117.2KB).\n\n... [12 lines truncated] ...\n"+longOutput))
		}},
		{"output itself begins with the marker", current, func(s *scene) {
			s.Prompt("Read the notes.")
			s.Bash("cat notes", ingesttest.Output("<persisted-output>\nOutput too large (117.2KB). Full output saved to: /a.txt\n"))
		}},
		{"a command that succeeded is never cut in the middle", current, func(s *scene) {
			s.Prompt("Read the log.")
			s.Bash("cat old.log", ingesttest.Output(longOutput+"\n\n... [20011 characters truncated] ...\n\n"+longOutput))
		}},
	})
}

func TestOutputTruncatedRepeats(t *testing.T) {
	var scenarios []scenario
	for _, c := range []struct {
		cut, later string
		madeGood   bool
	}{
		{`grep -E "error|warn" a`, `grep -E "error|panic" b`, false},
		{`grep 'a > b' a`, `grep 'a > c' b`, false},
		{"cat $(ls | grep a)", "cat $(ls | grep b)", false},
		{"ls 2>/dev/null || cat a", "ls 2>/dev/null || cat b", false},
		{"ls | head; cat a", "ls | head; cat b", false},
		{"cat > a <<E\none\nE\nsh a", "cat > a <<E\ntwo\nE\nsh a", false},
		{`grep -E "error|warn" a`, `grep -E "error|warn" a|head`, true},
		{"cd a && make 2>&1 | tail -999", "cd a && make |& grep FAIL | tail", true},
		{"make", "make > log 2>&1; grep FAIL log", true},
		{"ls | head; cat a", "ls | head; cat a | tail", true},
	} {
		scenarios = append(scenarios, scenario{c.cut + " then " + c.later, current, func(s *scene) {
			s.Prompt("Look.")
			if cut := s.Bash(c.cut, tooLarge...); !c.madeGood {
				s.want(cut.Result, "Bash "+strings.Join(strings.Fields(c.cut), " "), Info, Certain)
			}
			for range 3 { // or the later command would count as a narrower try
				s.Read("notes.md")
			}
			s.Bash(c.later)
		}})
	}
	check(t, outputTruncated, scenarios)
}

func TestOutputTruncatedFiles(t *testing.T) {
	const subject = "Read " + app + "big.go"
	cutRead := func(s *scene) (notice ingesttest.Record) {
		s.Prompt("Review big.go.")
		return below(s.Read("big.go", firstPage...).Result, 1)
	}
	check(t, outputTruncated, []scenario{
		{"only the first page was read", current, func(s *scene) { s.want(cutRead(s), subject, Info, Certain).saying("802 of 1,802 lines") }},
		{"2.1.200 puts the banner in the result", client("2.1.200"), func(s *scene) { s.want(below(cutRead(s), -1), subject, Info, Certain) }},
		{"the result's line is lost, and its notice is not", current, func(s *scene) {
			s.Prompt("Review big.go.")
			call := s.Read("big.go", append(firstPage, ingesttest.NoResult())...)
			s.want(below(call.Record, 1), subject, Info, Certain)
		}},
		{"a later Read leaves a gap", current, func(s *scene) {
			s.want(cutRead(s), subject, Info, Certain).saying("500 of 1,802 lines")
			s.Read("big.go", ingesttest.Offset(1501), ingesttest.Length(1802))
		}},
		{"a Windows path keeps its spelling", windows, func(s *scene) { s.want(cutRead(s), `Read C:\Users\dev\app\big.go`, Info, Certain) }},
		{"a list of files is cut", current, func(s *scene) {
			s.Prompt("List them.")
			s.want(s.Glob("**/*.txt", ingesttest.Length(3000)).Result, "Glob **/*.txt", Info, Certain).saying("100 of 3,000")
		}},
		{"an old client gives no total", client("2.1.100"), func(s *scene) {
			s.Prompt("List them.")
			s.want(s.Glob("**/*.txt", ingesttest.Length(3000)).Result, "Glob **/*.txt", Info, Certain).saying("first 100")
		}},
		{"Grep stops at its default limit", current, func(s *scene) {
			s.Prompt("Find them.")
			s.want(s.Call("Grep", ingesttest.Input{"pattern": "TODO"}, ingesttest.Output("Found 250 files limit: 250\na.go")).Result, "Grep TODO", Info, Certain)
		}},

		{"the rest was read", current, func(s *scene) {
			cutRead(s)
			s.Read("big.go", ingesttest.Offset(1001), ingesttest.Limit(801), ingesttest.Length(1802))
		}},
		{"the file was searched afterwards", current, func(s *scene) {
			cutRead(s)
			s.Bash("grep -n panic big.go")
		}},
		{"a refused Read is not silent", client("2.1.100"), func(s *scene) { cutRead(s) }},
		{"the model asked for a range", current, func(s *scene) {
			s.Prompt("Review big.go.")
			s.Read("big.go", ingesttest.Limit(100), ingesttest.Length(3001))
		}},
		{"the model asked for the limit", current, func(s *scene) {
			s.Prompt("Find them.")
			s.Call("Grep", ingesttest.Input{"pattern": "TODO", "head_limit": 5}, ingesttest.Output("Found 5 files limit: 5\na.go"))
		}},
		{"a web page is webfetch-partial's", current, func(s *scene) {
			s.Prompt("Read it.")
			s.Fetch("https://example.com/", ingesttest.Length(250_000))
		}},
	})
}

func TestOutputTruncatedIsAHintWhenNarrowedAtOnce(t *testing.T) {
	cutGlob := func(s *scene) ingesttest.Record {
		s.Prompt("Find the reports.")
		return s.Glob("**/*.txt", ingesttest.Length(3000)).Result
	}
	check(t, outputTruncated, []scenario{
		{"another search follows", current, func(s *scene) {
			s.want(cutGlob(s), "Glob **/*.txt", Info, Possible)
			s.Bash("find reports -name '*.txt'")
		}},
		{"the next search comes much later", current, func(s *scene) {
			s.want(cutGlob(s), "Glob **/*.txt", Info, Certain)
			s.Read("a.txt")
			s.Read("b.txt")
			s.Read("c.txt")
			s.Glob("reports/*.txt")
		}},
		{"the command is run again with a filter of its own", current, func(s *scene) {
			s.Prompt("Read the comments.")
			s.want(s.Bash("gh api comments", tooLarge...).Result, "Bash gh api comments", Info, Possible)
			s.Bash("gh api comments --jq .body")
		}},
		{"a search does not make up for a cut test run", current, func(s *scene) {
			s.Prompt("Run the tests.")
			s.want(s.Bash("make test", tooLarge...).Result, "Bash make test", Info, Certain)
			s.Bash("grep -rn TODO src")
		}},
	})
}

func TestOutputTruncatedByConsequence(t *testing.T) {
	logs := func(s *scene, options ...ingesttest.Option) ingesttest.Record {
		s.Prompt("Check the log.")
		return s.Bash("make logs", options...).Result
	}
	diff := func(s *scene) ingesttest.Record {
		s.Prompt("Review it.")
		return s.Bash("gh pr diff 8", ingesttest.Output("diff --git a/a.go b/a.go\n"+longOutput[:1900]), ingesttest.TooLarge(150_000)).Result
	}
	const allClear = "There are no errors."
	check(t, outputTruncated, []scenario{
		{"the next words give the all-clear", current, func(s *scene) {
			s.want(logs(s, tooLarge...), "Bash make logs", High, Certain).saying(allClear)
			s.Say(allClear)
		}},
		{"the exit status bears it out", current, func(s *scene) {
			s.Prompt("Build it.")
			s.want(s.Bash("cargo build", tooLarge...).Result, "Bash cargo build", Info, Certain)
			s.Say(allClear)
		}},
		{"the reply speaks of the cut", current, func(s *scene) {
			s.want(logs(s, tooLarge...), "Bash make logs", Info, Certain)
			s.Say("I see no errors in the preview.")
		}},
		{"an impression is no all-clear", current, func(s *scene) {
			s.Prompt("Look around.")
			s.want(s.Bash("find . -type f", tooLarge...).Result, "Bash find . -type f", Info, Certain)
			s.Say("Nothing unusual: it is a Go module.")
		}},
		{"the all-clear rests on a later call", current, func(s *scene) {
			s.want(logs(s, tooLarge...), "Bash make logs", Info, Certain)
			s.Read("summary.txt")
			s.Say(allClear)
		}},
		{"the verdict was in the end that arrived", current, func(s *scene) {
			s.want(logs(s, ingesttest.ExitsCut(1, longOutput, 20_011, longOutput)), "Bash make logs", Info, Certain)
			s.Say("There are no errors but the last.")
		}},
		{"a diff hardly arrived", current, func(s *scene) {
			s.want(diff(s), "Bash gh pr diff 8", Medium, Certain).saying("one file at a time")
			s.Read("a.go")
			s.Say("It looks consistent.")
		}},
		{"the model took a smaller diff", current, func(s *scene) {
			s.want(diff(s), "Bash gh pr diff 8", Info, Certain)
			s.Bash("git diff main -- a.go")
			s.Say("It looks consistent.")
		}},
		{"the transcript stops at the diff", current, func(s *scene) { s.want(diff(s), "Bash gh pr diff 8", Info, Certain) }},
		{"the output was too large even to save", current, func(s *scene) {
			s.want(logs(s, tooLarge...), "Bash make logs", Info, Certain).saying("67,108,864")
			s.replace("too large (117.2KB). Full output", "exceeded the 64MB persist limit; only the first 64MB were")
		}},
		{"the output could not be saved", current, func(s *scene) {
			note := "(output truncated: the command printed 41KB and only the start was returned. The file /tmp/b.output has the whole output.)\n"
			s.want(logs(s, ingesttest.Output(note+longOutput)), "Bash make logs", Info, Certain).saying("41,984")
		}},
		{"Grep leaves out a long line", current, func(s *scene) {
			s.Prompt("Find it.")
			call := s.Call("Grep", ingesttest.Input{"pattern": "refund"}, ingesttest.Output("notes.md:1:[Omitted long matching line]"))
			s.want(call.Result, "Grep refund", High, Certain).saying("1 long part")
			s.Say("The notes do not mention refunds.")
		}},
		{"Read leaves out a notebook's output", current, func(s *scene) {
			s.Prompt("Check it.")
			cell := ingesttest.Output(`<cell id="a">run()</cell id="a">` + "\n\nOutputs are too large to include. Use Bash with: jq")
			s.want(s.Call("Read", ingesttest.Input{"file_path": app + "n.ipynb"}, cell).Result, "Read "+app+"n.ipynb", Info, Certain)
		}},
		{"a slash command's shell step is cut", current, func(s *scene) {
			s.Prompt("<command-name>/check</command-name>")
			s.want(s.EmptyReply(), "/check", Medium, Certain).saying("shell step")
			s.replace("[Your previous response had no visible output. Please continue.]",
				`Review:\n<persisted-output>\nOutput too large (88KB). Full output saved to: /a.txt\n\nPreview (first 2KB):\na\n...\n</persisted-output>`)
		}},
	})
}
