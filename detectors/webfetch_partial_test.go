package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestWebFetchPartial(t *testing.T) {
	const url = "https://example.com/spec"
	long := ingesttest.Length(250_000)
	fetch := func(s *scene) ingesttest.Record {
		s.Prompt("Does the spec mention retries?")
		return s.Fetch(url, long).Result
	}
	check(t, webFetchPartial, []scenario{
		{"the same part twice is one finding", current, func(s *scene) {
			s.want(fetch(s), url, Medium, Certain).saying("150,000 of the page's 250,000")
			s.Fetch(url+"#retries", long)
			s.Say("It allows three retries.")
		}},
		{"the reply then says that something is absent", current, func(s *scene) {
			s.want(fetch(s), url, High, Certain)
			s.Say("The page does not mention retries.")
		}},
		{"it says so in Japanese", current, func(s *scene) {
			s.want(fetch(s), url, High, Certain)
			s.Say("このページにリトライの記載はありません。")
		}},
		{"a later turn's absence is about something else", current, func(s *scene) {
			s.want(fetch(s), url, Medium, Certain)
			s.Say("It allows three retries.")
			s.Prompt("And the README?")
			s.Say("The README does not mention retries.")
		}},
		{"the middle part was skipped", current, func(s *scene) {
			s.want(fetch(s), url, Medium, Certain).saying("100,000 of the page's", "from 100,000")
			s.Fetch(url, long, ingesttest.Offset(200_000))
		}},
		{"the call for the rest failed", current, func(s *scene) {
			s.want(fetch(s), url, Medium, Certain)
			s.Fetch(url, ingesttest.Offset(100_000), ingesttest.Output("The server returned HTTP 404 Not Found."))
		}},
		{"another thread's reading is its own", current, func(s *scene) {
			s.want(fetch(s), url, Medium, Certain)
			s.Agent("Explore", "Read on.").Fetch(url, ingesttest.Length(200_000), ingesttest.Offset(100_000))
		}},
		{"an old client's large download is only a hint", client("2.1.289"), func(s *scene) {
			s.want(fetch(s), url, Medium, Possible).saying("Update to Claude Code")
			s.unknown = 1
		}},

		{"every part was read, in any order", current, func(s *scene) {
			fetch(s)
			s.Fetch(url, long, ingesttest.Offset(200_000))
			s.Fetch(url, long, ingesttest.Offset(100_000))
		}},
		{"many bytes with no note are markup", current, func(s *scene) {
			s.Prompt("Read it.")
			s.Fetch(url)
			s.replace(`"bytes":3000`, `"bytes":240000`)
		}},
		{"another tool quotes the note", current, func(s *scene) {
			s.Prompt("Read it.")
			s.Bash("cat log", ingesttest.Output("\n\n[WebFetch note: this page's text is 250000 characters long and the answer above covers only characters 0 to 100000; the rest]"))
		}},
		{"an old client's fetch is unknown, not clean", client("2.1.100"), func(s *scene) {
			s.Prompt("Read it.")
			s.Fetch(url)
			s.unknown = 1
		}},
		{"HTML past 1 MiB is dropped with no note", current, func(s *scene) {
			s.want(s.Fetch(url, ingesttest.Length(777)).Result, url, Medium, Likely).saying("1,048,577 bytes")
			s.Fetch(url+"/whole", ingesttest.Length(888))
			s.replace(`"bytes":777`, `"bytes":1048577`)
			s.replace(`"bytes":888`, `"bytes":1048576`)
		}},
	})
}
