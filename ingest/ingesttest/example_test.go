package ingesttest_test

import (
	"fmt"

	"hushlint/ingest/ingesttest"
)

func Example() {
	s := ingesttest.NewSession("example", ingesttest.Options{Mode: "auto"})
	s.Prompt("Use @big.sql to fix the report.")
	s.MentionRefused("big.sql", 400_000)
	s.BashFirst(ingesttest.Relaxed)
	s.Bash("sed -i s/a/b/ report.py", ingesttest.Changed("report.py"))
	log := s.Bash("make test", ingesttest.Output("ok"), ingesttest.TooLarge(120_000))
	s.Read(log.SavedTo)

	sub := s.Agent("Explore", "Find the callers.")
	sub.Read("main.py", ingesttest.Length(1800), ingesttest.CutAfter(1000))
	sub.Withhold("There are two.")

	reply := s.Say("I'll update the callers now.")
	fmt.Println(reply.Line)
	// Output: 15
}
