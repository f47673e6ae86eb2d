package ingest

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"hushlint/ingest/source"
)

var (
	firstLine, secondLine = prompt("u", "Go."), answer("a", "m", 100)
	cleanFile             = firstLine + secondLine
	cleanFacts            = []string{"Go.", "Hi."}
)

func gzipped(tb testing.TB, text string) string {
	tb.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := io.WriteString(w, text)
	must(tb, errors.Join(err, w.Close()))
	return out.String()
}

func zstded(tb testing.TB, text string) string {
	tb.Helper()
	w, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	must(tb, err)
	return string(w.EncodeAll([]byte(text), nil))
}

func prettyPrinted(tb testing.TB, text, indent string) string {
	tb.Helper()
	var out bytes.Buffer
	for line := range strings.Lines(text) {
		must(tb, json.Indent(&out, []byte(line), "", indent))
	}
	return out.String()
}

func TestOddFilesReadAsCleanOnes(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanFile)
	must(t, err)
	withField := func(field string) string { return swap(cleanFile, `"uuid"`, field+`,"uuid"`) }
	for name, text := range map[string]string{
		"a BOM":                      "\ufeff" + firstLine + "\ufeff" + secondLine,
		"CRLF":                       swap(cleanFile, "\n", "\r\n"),
		"blank lines":                "\n \t\n" + swap(cleanFile, "\n", "\n\n"),
		"no final newline":           strings.TrimSpace(cleanFile),
		"spaced JSON":                swap(cleanFile, `":`, `" : `, `,"`, ` , "`),
		"null fields":                withField(`"attachment":null,"toolUseResult":null,"isMeta":null,"forkedFrom":null,"origin":null,"permissionDecision":null`),
		"unknown fields":             withField(`"novel":{"type":"user","deep":[1,{"message":2}]}`),
		"fields of another type":     withField(`"gitBranch":7,"isMeta":"no","permissionDecision":"accept"`),
		"unknown types":              `{"type":"novel","message":5}` + "\n" + cleanFile + record("n", "attachment", `"attachment":{"type":"novel"}`),
		"invalid UTF-8":              withField("\"gitBranch\":\"\xff\xc3\""),
		"a lone surrogate":           withField(`"gitBranch":"\ud83d"`),
		"a raw line separator":       withField("\"gitBranch\":\"a\u2028b\""),
		"a line past the buffer":     withField(`"novel":"` + strings.Repeat("x", 2*source.LargeBuffer) + `"`),
		"a half-written last line":   cleanFile + answer("b", "n", 7)[:150],
		"UTF-16, as PowerShell does": utf16,
		"pretty-printed":             prettyPrinted(t, cleanFile, "  "),
		"pretty-printed with tabs":   swap(prettyPrinted(t, cleanFile, "\t"), "\n", "\r\n"),
		"a count with a point":       swap(cleanFile, `:100}`, `:100.0}`),
		"a count with an exponent":   swap(cleanFile, `:100}`, `:1e2}`),
		"a count as text":            swap(cleanFile, `:100}`, `:"100","input_tokens":null}`),
		"gzip":                       gzipped(t, firstLine) + gzipped(t, secondLine),
		"zstd":                       zstded(t, cleanFile),
	} {
		r := readText(text)
		if !slices.Equal(r.facts, cleanFacts) || r.tokens.Output != 100 || len(r.Damage)+len(r.Problems) > 0 {
			t.Errorf("%s: facts %q, %d tokens, damage %v, problems %v", name, r.facts, r.tokens.Output, r.Damage, r.Problems)
		}
	}
}

const cleanTime = `"2026-12-01T10:00:00.000Z"`

func TestRespelledTimes(t *testing.T) {
	want := time.Date(2026, 12, 1, 10, 0, 0, 0, time.UTC)
	for _, spelling := range []string{
		`"2026-12-01 10:00:00.000Z"`, `"2026-12-01T10:00:00.000"`, `"2026-12-01 10:00:00"`, `"2026-12-01T10:00:00.000+0000"`,
		`"2026-12-01T19:00:00+0900"`, `"2026-12-01 05:00:00-05:00"`, `"2026-12-01 10:00:00.000000+00:00"`, `"2026-12-01 10:00:00+00"`,
		`"2026-12-01 10:00:00 UTC"`, `"2026-12-01T11:00:00\u002B01:00"`, `1796119200000`, `"1796119200000"`, `1796119200`,
	} {
		r := readText(swap(cleanFile, cleanTime, spelling))
		if got := r.Sessions[0].End; !got.Equal(want) || len(r.Problems) > 0 {
			t.Errorf("%s: read as %v, problems %v", spelling, got, r.Problems)
		}
	}
}

func TestUnreadableValuesAreNamed(t *testing.T) {
	for _, c := range []struct{ clean, odd, says string }{
		{cleanTime, `"01/12/2026 10:00"`, "line 2: the timestamp is ambiguous"},
		{cleanTime, `"2026-12-01 10:00:00 XYZ"`, "timestamp"},
		{cleanTime, `"yesterday"`, "timestamp"},
		{cleanTime, `{"$date":5}`, "timestamp"},
		{`:100}`, `:"n/a"}`, "line 2: a token count is not a number"},
		{`:100}`, `:"1,000"}`, "token count"},
		{`:100}`, `:"NaN"}`, "token count"},
	} {
		r := readText(firstLine + swap(secondLine+answer("b", "n", 100), c.clean, c.odd))
		if len(r.Problems) != 1 || !strings.Contains(r.Problems[0].Err.Error(), c.says) || len(r.facts) != 3 {
			t.Errorf("%s: problems %v, facts %q", c.odd, r.Problems, r.facts)
		}
	}
}

// A bare NaN is no JSON. One decoder reads the rest of its record, and the other calls the line damaged.
func TestBareNaNIsNeverPassedOver(t *testing.T) {
	if r := readText(firstLine + swap(secondLine, `:100}`, `:NaN}`)); len(r.Problems)+len(r.Damage) != 1 {
		t.Errorf("problems %v, damage %v", r.Problems, r.Damage)
	}
}

func TestTranscriptWithNoReadableRecordIsNamed(t *testing.T) {
	r := readRoots(source.Root{Path: tree{fileA: "<html>Sign in</html>\n", fileB: anotherFile}.write(t)})
	if len(r.Problems) != 1 || !errors.Is(r.Problems[0].Err, errNoRecord) {
		t.Errorf("problems %v", r.Problems)
	}
}

func TestBadTextHidesNoMarker(t *testing.T) {
	for _, bad := range []string{`\ud83d`, `\ude00\ud83d`, "\xff", `\u0000`} {
		result := swap(toolResult("r", "t", `Exit code 1\n`+bad), `"tool_result"`, `"tool_result","is_error":true`)
		facts := readText(prompt("u", "Go "+bad) + bashCall("c", "t", "ls") + result).facts
		if len(facts) != 2 || !strings.HasPrefix(facts[0], "Go ") || facts[1] != "ls: failed" {
			t.Errorf("%q: got %q", bad, facts)
		}
	}
}

func TestDamagedLines(t *testing.T) {
	const backup = `{"type":"file-history-delta","trackingPath":"a.go","backup":{"backupTime":"2026-12-01T10:00:00.000Z"}}` + "\n"
	glued := strings.TrimSpace
	for _, c := range []struct {
		name, text string
		facts      []string
		cause      DamageCause
		at         []int
	}{
		{"glued to a prompt", glued(firstLine) + secondLine, cleanFacts, Recovered, []int{1}},
		{"glued to a reply", firstLine + glued(secondLine) + prompt("v", "More."), []string{"Go.", "Hi.", "More."}, Recovered, []int{2}},
		{"glued to a line that is skipped", `{"type":"mode","sessionId":"` + sessionA + `"}` + cleanFile, cleanFacts, Recovered, []int{1}},
		{
			"bookkeeping glued to a line that is skipped", cleanFile + `{"type":"api-request","sessionId":"` + sessionA + `"}` + backup,
			[]string{"Go.", "Hi.", "backup of /w/p/a.go"},
			Recovered,
			[]int{3},
		},
		{"NULs before a record", firstLine + strings.Repeat("\x00", 500) + secondLine, cleanFacts, Recovered, []int{2}},
		{"NULs after a record", glued(firstLine) + "\x00\x00\n" + secondLine, cleanFacts, Recovered, []int{1}},
		{"a broken line amid whole ones", firstLine + secondLine[:150] + "\n" + secondLine, cleanFacts, RecordLost, []int{2}},
		{"one array", "[" + glued(firstLine) + "," + glued(secondLine) + "]", cleanFacts, Recovered, []int{1}},
		{"a pretty-printed record breaks off", "{\n  \"a\": 1,\n" + prettyPrinted(t, cleanFile, " "), cleanFacts, RecordLost, []int{1}},
		{"text alone", "Dear diary,\n2026 was fine.\n\"Quite\" fine.\ntrue story\n", nil, NotJSON, []int{1, 2, 3, 4}},
		{"numbers alone", "1,2,3\n4,5,6", nil, NotJSON, []int{1, 2}},
		{"nesting without end", firstLine + strings.Repeat(`{"a":`, 20_000) + "\n" + secondLine, cleanFacts, RecordLost, []int{2}},
	} {
		r := readText(c.text)
		if !slices.Equal(r.facts, c.facts) || len(r.Damage) != 1 || r.Damage[0].Cause != c.cause || !slices.Equal(r.Damage[0].At, c.at) {
			t.Errorf("%s: facts %q, damage %v", c.name, r.facts, r.Damage)
		}
	}
}

func TestSplicedRecordIsRecoveredWhereverTheCutFalls(t *testing.T) {
	for _, broken := range []string{
		prompt("x", `a \"quoted\" {brace}`),
		answerUsing("x", "lost", "claude-opus-5-5", `"output_tokens":5,"iterations":[{"type":"message"}]`),
		swap(toolResult("x", "t", "out"), `"uuid"`, `"toolUseResult":{"file":{"a":["b"]}},"novel":{"c":"d"},"uuid"`),
		`{"type":"api-request-blob","message":{"content":[{"text":"x"}]}}` + "\n",
	} {
		for cut := 1; cut < len(broken)-1; cut++ {
			r := readText(firstLine + broken[:cut] + secondLine)
			if !slices.Equal(r.facts, cleanFacts) || r.tokens.Output != 100 || len(r.Damage) != 1 {
				t.Errorf("after %s: facts %q, %d tokens, damage %v", broken[:cut], r.facts, r.tokens.Output, r.Damage)
			}
		}
	}
}

func TestOverlongLine(t *testing.T) {
	before, after, _ := strings.Cut(swap(secondLine, `"uuid"`, `"novel":["@"],"uuid"`), "@")
	for _, c := range []struct {
		filler string
		cause  DamageCause
		output int64
	}{{`x\"\u00e9`, Shortened, 100}, {`","`, LineTooLong, 0}} {
		block := strings.Repeat(c.filler, 1<<16)
		parts := []io.Reader{strings.NewReader(firstLine + before)}
		for range 65 << 20 / len(block) {
			parts = append(parts, strings.NewReader(block))
		}
		r := readRoots(source.Root{Path: "-", Stream: io.MultiReader(append(parts, strings.NewReader(after+prompt("v", "More.")))...)})
		if r.tokens.Output != c.output || !slices.Contains(r.facts, "More.") || len(r.Damage) != 1 || r.Damage[0].Cause != c.cause || r.Damage[0].At[0] != 2 {
			t.Errorf("%s: facts %q, damage %v", c.filler, r.facts, r.Damage)
		}
	}
}

func TestOversizedCommandIsRefused(t *testing.T) {
	for name, command := range map[string]string{
		"over 1 MB":       "echo " + strings.Repeat("x", 1<<20) + " > a",
		"over 200 levels": strings.Repeat("echo $(", 300) + "rm a" + strings.Repeat(")", 300),
	} {
		r := readText(firstLine + bashCall("c", "t", command) + toolResult("r", "t", "") + secondLine)
		if r.RefusedCommands != 1 || r.tokens.Output != 100 {
			t.Errorf("%s: %d refused, %d tokens", name, r.RefusedCommands, r.tokens.Output)
		}
	}
}

func TestCorruptCompression(t *testing.T) {
	gz, zst := gzipped(t, cleanFile), zstded(t, cleanFile)
	for _, c := range []struct {
		name, file, content string
		output              int64 // what came before the fault still counts
	}{
		{"gzip cut short", "a.jsonl.gz", gz[:len(gz)-4], 100},
		{"a wrong checksum", "a.jsonl.gz", gz[:len(gz)-8] + "12345678", 100},
		{"no gzip at all", "a.jsonl.gz", "hello, world", 0},
		{"zstd cut short", "a.jsonl.zst", zst + zst[:len(zst)/2], 100},
		{"no zstd at all", "a.jsonl.zst", "hello, world", 0},
		{"zstd asks for a 2 GB window", "a.jsonl.zst", "\x28\xb5\x2f\xfd\x00\xa8\x09\x00\x00x", 0},
	} {
		r := readRoots(source.Root{Path: tree{c.file: c.content}.write(t)})
		if len(r.Problems) != 1 || !strings.HasPrefix(r.Problems[0].Err.Error(), "cannot decompress") || r.tokens.Output != c.output {
			t.Errorf("%s: problems %v, %d tokens", c.name, r.Problems, r.tokens.Output)
		}
	}
}

func TestDecompressionBombIsStopped(t *testing.T) {
	frame := zstded(t, strings.Repeat(`{"type":"mode","x":"`+strings.Repeat("x", 64<<10)+`"}`+"\n", 16))
	r := readText(zstded(t, cleanFile) + strings.Repeat(frame, 2000))
	if len(r.Problems) != 1 || !strings.Contains(r.Problems[0].Err.Error(), "expands to over 200 times") || r.tokens.Output != 100 {
		t.Errorf("problems %v, %d tokens", r.Problems, r.tokens.Output)
	}
}

func TestBombOfLinesIsStoppedEarly(t *testing.T) {
	for _, line := range []string{"\n", "{}\n"} {
		r := readText(strings.Repeat(zstded(t, strings.Repeat(line, 1<<20)), 400))
		if len(r.Problems) != 1 || !strings.Contains(r.Problems[0].Err.Error(), "lines for each of its bytes") {
			t.Errorf("%q: problems %v", line, r.Problems)
		}
	}
}

// FuzzLineRecovery checks that no line, however broken, harms the lines around it.
func FuzzLineRecovery(f *testing.F) {
	for _, seed := range []string{"", "{", `{"a":{"b":`, "\x00" + prompt("x", "y"), secondLine[:90] + prompt("x", "y"), `{"type":"mode"}{"type":"summary"}`} {
		f.Add(seed)
	}
	last := answer("the last", "of all", 100)
	f.Fuzz(func(t *testing.T, damaged string) {
		r := readText(firstLine + damaged + "\n" + last)
		if !slices.Contains(r.facts, "Go.") || !slices.ContainsFunc(r.Responses, func(r Response) bool { return r.ID() == "of all" }) {
			t.Errorf("a whole line was lost: facts %q", r.facts)
		}
	})
}

func TestRespelledExitCode(t *testing.T) {
	for _, code := range []string{`127`, `127.0`, `"127"`} {
		failure := record("h", "attachment", `"attachment":{"type":"hook_non_blocking_error","hookEvent":"Stop","command":"x","exitCode":`+code+`}`)
		var got []int
		Scan(source.Discover([]source.Root{{Path: "-", Stream: strings.NewReader(firstLine + failure)}}, time.Time{}).Sources, Options{}, func(s *Session) {
			for hook := range s.Hooks().All() {
				got = append(got, hook.ExitCode())
			}
		})
		if !slices.Equal(got, []int{127}) {
			t.Errorf("%s: got %v", code, got)
		}
	}
}
