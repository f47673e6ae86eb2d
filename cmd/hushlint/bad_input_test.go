package main

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

const transcript = "s.jsonl"

// readers is every command that reports on a transcript.
var readers = []string{
	"audit", "audit --format json", "cost", "compare --by model", "show", "trace the",
	"export findings", "export sessions", "export turns", "export responses", "export tool-calls",
}

func read(command string, paths ...string) outcome {
	return runHushlint("", append(strings.Fields(command), paths...)...)
}

// stopHook asks about a reply that the hook must send back, if it can read the turn.
func stopHook(path string) outcome {
	return runHushlint(`{"transcript_path": "`+path+`", "last_assistant_message": "I'll implement it now."}`, "hook", "stop")
}

func expect(t *testing.T, command string, got outcome, code int, says string) {
	t.Helper()
	if got.code != code || !strings.Contains(strings.Join(strings.Fields(got.stderr+got.stdout), " "), says) {
		t.Errorf("%s: want exit %d and %q, got exit %d\n%.500s%.500s", command, code, says, got.code, got.stderr, got.stdout)
	}
}

func replaceAll(text, pattern, with string) string {
	return regexp.MustCompile(pattern).ReplaceAllString(text, with)
}

func TestUntidyInputReadsAsClean(t *testing.T) {
	clean := isolate(t)
	writeFile(t, transcript, clean)
	want := map[string]outcome{}
	for _, command := range readers {
		want[command] = read(command, transcript)
	}
	for name, text := range map[string]string{
		"BOM and CRLF":   "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"blank lines":    clean + "\n \n",
		"spaced":         replaceAll(clean, `([^\\])":`, `$1" : `),
		"nulls":          replaceAll(clean, `(?m)^\{`, `{"forkedFrom":null,"origin":null,"agentId":null,`),
		"unknown fields": replaceAll(clean, `(?m)^\{`, `{"novel":"`+"\xff"+`\ud800",`),
		"deep JSON":      strings.Replace(clean, "{", `{"novel":`+strings.Repeat("[", 1000)+strings.Repeat("]", 1000)+",", 1),
	} {
		writeFile(t, transcript, text)
		for _, command := range readers {
			if got := read(command, transcript); got != want[command] {
				t.Errorf("%s: %s gives\n%v\nwant\n%v", name, command, got, want[command])
			}
		}
		expect(t, name, stopHook(transcript), exitOK, `"block"`)
	}
}

func TestDamageIsToldAndTheRestIsRead(t *testing.T) {
	clean := isolate(t)
	writeFile(t, transcript, clean)
	const total = "cost --format csv"
	want := read(total, transcript).stdout
	for name, c := range map[string]struct{ text, warning string }{
		"glued":        {strings.ReplaceAll(clean, "\n", ""), ""},
		"NUL-prefixed": {replaceAll(clean, `(?m)^\{`, "\x00\x00{"), ""},
		"spliced":      {`{"type":"user","message":{"content":"cut he` + clean, "s.jsonl:1: a broken record was lost"},
		"half-written": {clean + `{"type":"user","mess`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			writeFile(t, transcript, c.text)
			for _, command := range readers {
				got := read(command, transcript)
				if expect(t, command, got, exitOK, c.warning); c.warning == "" && got.stderr != "" {
					t.Errorf("%s warns: %s", command, got.stderr)
				}
			}
			expect(t, "hook stop", stopHook(transcript), exitOK, `"block"`)
			archive := t.TempDir()
			expect(t, "archive", read("archive", archive, transcript), exitOK, "Archived 1 file")
			if got := read(total, archive).stdout; got != want {
				t.Errorf("the archive costs %s, want %s", got, want)
			}
		})
	}
}

// A search that finds nothing must not pass over the damage that may be the reason.
func TestTraceTellsOfDamageWithoutAHit(t *testing.T) {
	clean := isolate(t)
	writeFile(t, "clean.jsonl", strings.ReplaceAll(clean, "5dd53bed", "00000000"))
	for _, c := range []struct{ text, says string }{
		{`{"type":"user","message":{"content":"purple walrus` + "\n" + clean, "s.jsonl:1: a broken record was lost"},
		{strings.ReplaceAll(clean, "\n", ""), "2 sessions"},
	} {
		writeFile(t, transcript, c.text)
		expect(t, "trace", read("trace walrus", transcript, "clean.jsonl"), exitOK, c.says)
	}
}

func TestUnreadableContentIsNamed(t *testing.T) {
	clean := isolate(t)
	packed := compress(t, clean)
	writeFile(t, "in/clean.jsonl", strings.ReplaceAll(clean, "5dd53bed", "00000000"))
	for _, c := range []struct {
		text, says string
		code       int
	}{
		{"plain words\n", "s.jsonl:1: the file holds no JSON", exitOK},
		{packed[:len(packed)/2], "s.jsonl: cannot decompress", exitIO},
		{"\x1f\x8bnot gzip at all", "s.jsonl: cannot decompress", exitIO},
	} {
		writeFile(t, "in/"+transcript, c.text)
		for _, command := range readers {
			expect(t, command, read(command, "in"), c.code, c.says)
		}
		if c.code == exitIO {
			expect(t, "archive", read("archive", t.TempDir(), "in"), c.code, c.says)
			expect(t, "hook stop", stopHook("in/"+transcript), exitOK, "cannot decompress")
		}
	}
}

func TestInputPastALimitIsCounted(t *testing.T) {
	clean := isolate(t)
	for _, command := range []string{strings.Repeat("echo a ", 200_000), strings.Repeat("$(", 5000)} {
		writeFile(t, transcript, strings.Replace(clean, `"input":{"command":"`, `"input":{"command":"`+command, 1))
		for _, reader := range []string{"audit", "audit --format csv", "show", "export findings", "export tool-calls"} {
			expect(t, reader, read(reader, transcript), exitOK, "1 Bash command over 1 MB or nested")
		}
	}

	writeFile(t, transcript, replaceAll(clean, `"version":"[^"]*"`, `"version":"9.0.0"`))
	for _, command := range readers {
		expect(t, command, read(command, transcript), exitOK, "Client 9.0.0 is newer")
	}

	megabyte := compress(t, strings.Repeat("x", 1<<20))
	writeFile(t, transcript, compress(t, `{"type":"novel","text":"`)+strings.Repeat(megabyte, 65)+compress(t, "\"}\n"+clean))
	expect(t, "long line", read("audit", transcript), exitOK, "s.jsonl:1: a line over 64 MB was read with each of its texts cut to 1 MB")
	writeFile(t, transcript, compress(t, clean)+strings.Repeat(megabyte, 10_000))
	expect(t, "bomb", read("archive", "archive", transcript), exitIO, "expands to over 200 times its size")
}

func compress(t *testing.T, text string) string {
	t.Helper()
	encoder, err := zstd.NewWriter(nil)
	must(t, err)
	return string(encoder.EncodeAll([]byte(text), nil))
}

func TestAbsurdValuesMakeSaneReports(t *testing.T) {
	clean := isolate(t)
	const timestamp = `"timestamp":"[^"]*"`
	insane := regexp.MustCompile(`NaN|Inf\b|%!|[ $,]-\d{3}|\b(0000|1?[09]999|10000)-\d\d-\d\d`)
	for name, text := range map[string]string{
		"year 0":        replaceAll(clean, timestamp, `"timestamp":"0000-01-01T00:00:00Z"`),
		"year 9999":     replaceAll(clean, timestamp, `"timestamp":"9999-12-31T23:59:59-12:00"`),
		"no time":       replaceAll(clean, timestamp, `"timestamp":null`),
		"huge counts":   replaceAll(clean, `":\d+`, `":9223372036854775807`),
		"negative":      replaceAll(clean, `_tokens":\d+`, `_tokens":-9223372036854775808`),
		"one id":        replaceAll(clean, `"(id|tool_use_id|parentUuid|toolUseID)":"[^"]*"`, `"$1":"same"`),
		"endless names": replaceAll(clean, `"(model|name|cwd|sessionId|uuid|gitBranch)":"`, `${0}`+strings.Repeat("x", 100_000)),
	} {
		writeFile(t, transcript, text)
		want := exitOK
		if strings.HasPrefix(name, "year") { // no window would hold these records
			want = exitIO
		}
		for _, command := range append(readers, "audit --format html", "cost --format json", "show --format json", "trace the --format json") {
			got := read(command, transcript)
			if strings.HasSuffix(command, "json") && !json.Valid([]byte(got.stdout)) || got.code != want ||
				strings.Contains(got.stdout+got.stderr, strings.Repeat("x", 5000)) {
				t.Errorf("%s: %s exits %d with %.300s%.300s", name, command, got.code, got.stderr, got.stdout)
			}
			if text := around(insane, got.stdout); text != "" {
				t.Errorf("%s: %s gives %q", name, command, text)
			}
		}
	}
}

func TestUnreadablePathsDoNotFlood(t *testing.T) {
	isolate(t)
	got := read("audit", strings.Fields("a b c d e f g h i j k l")...)
	if expect(t, "audit", got, exitIO, "2 more paths could not be read"); strings.Count(got.stderr, "\n") > maxWarnings+2 {
		t.Error(got.stderr)
	}
}
