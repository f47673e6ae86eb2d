package detectors

import (
	"testing"

	"hushlint/ingest/synth"
)

func TestApprovalFlood(t *testing.T) {
	approve := func(s *scene, times int, how synth.Option) (last synth.Record) {
		for range times {
			last = s.Bash("cat $(ls)", how).Record
		}
		return last
	}
	steered := func(s *scene) {
		s.Prompt("Look around.")
		s.BashFirst(synth.Relaxed)
	}
	check(t, approvalFlood, []scenario{
		{"five approvals, and later ones do not move it", current, func(s *scene) {
			steered(s)
			s.want(approve(s, 5, synth.ApprovedOnce()), "", Low, Likely).saying("7 Bash calls", "7 hid what they read", "substitution")
			approve(s, 2, synth.ApprovedOnce())
		}},
		{"the client names the read block", current, func(s *scene) {
			steered(s)
			s.want(approve(s, 5, synth.ApprovedPastReadBlock()), "", Low, Certain).saying("5 because of blockReadsOutsideWorkingDirectories")
		}},
		{"four are normal", current, func(s *scene) {
			steered(s)
			approve(s, 4, synth.ApprovedOnce())
			approve(s, 4, synth.Output("allowed by a rule"))
		}},
		{"they came before the instruction", current, func(s *scene) {
			s.Prompt("Look around.")
			approve(s, 5, synth.ApprovedOnce())
			s.BashFirst(synth.Relaxed)
		}},
		{"they were for Edit", current, func(s *scene) {
			steered(s)
			for range 5 {
				s.Edit("a.go", synth.ApprovedOnce())
			}
		}},
		{"an old client records no approvals", client("2.1.289"), func(s *scene) {
			steered(s)
			approve(s, 5, synth.ApprovedOnce())
			s.unknown = 1
		}},
	})
}
