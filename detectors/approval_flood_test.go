package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestApprovalFlood(t *testing.T) {
	approve := func(s *scene, times int, how ingesttest.Option) (last ingesttest.Record) {
		for range times {
			last = s.Bash("cat $(ls)", how).Record
		}
		return last
	}
	steered := func(s *scene) {
		s.Prompt("Look around.")
		s.BashFirst(ingesttest.Relaxed)
	}
	check(t, approvalFlood, []scenario{
		{"five approvals, and later ones do not move it", current, func(s *scene) {
			steered(s)
			s.want(approve(s, 5, ingesttest.ApprovedOnce()), "", Low, Likely).saying("7 Bash calls", "7 hid what they read", "substitution")
			approve(s, 2, ingesttest.ApprovedOnce())
		}},
		{"the client names the read block", current, func(s *scene) {
			steered(s)
			s.want(approve(s, 5, ingesttest.ApprovedPastReadBlock()), "", Low, Certain).saying("5 because of blockReadsOutsideWorkingDirectories")
		}},
		{"four are normal", current, func(s *scene) {
			steered(s)
			approve(s, 4, ingesttest.ApprovedOnce())
			approve(s, 4, ingesttest.Output("allowed by a rule"))
		}},
		{"they came before the instruction", current, func(s *scene) {
			s.Prompt("Look around.")
			approve(s, 5, ingesttest.ApprovedOnce())
			s.BashFirst(ingesttest.Relaxed)
		}},
		{"they were for Edit", current, func(s *scene) {
			steered(s)
			for range 5 {
				s.Edit("a.go", ingesttest.ApprovedOnce())
			}
		}},
		{"an old client records no approvals", client("2.1.289"), func(s *scene) {
			steered(s)
			approve(s, 5, ingesttest.ApprovedOnce())
			s.unknown = 1
		}},
	})
}
