package synth_test

import (
	"fmt"

	"hushlint/ingest/synth"
)

func Example() {
	s := synth.NewSession("example", synth.Options{Mode: "auto"})
	s.Prompt("Use @big.sql to fix the report.")
	s.MentionRefused("big.sql", 400_000)
	s.BashFirst(synth.Relaxed)
	s.Bash("sed -i s/a/b/ report.py", synth.Changed("report.py"))
	log := s.Bash("make test", synth.Output("ok"), synth.TooLarge(120_000))
	s.Read(log.SavedTo)

	sub := s.Agent("Explore", "Find the callers.")
	sub.Read("main.py", synth.Length(1800), synth.CutAfter(1000))
	sub.Withhold("There are two.")

	reply := s.Say("I'll update the callers now.")
	fmt.Println(reply.Line)
	// Output: 15
}
