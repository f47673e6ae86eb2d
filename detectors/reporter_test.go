package detectors

import (
	"strings"
	"testing"

	"hushlint/detectors/config"
	"hushlint/ingest/ingesttest"
)

func TestEventsShareACauseButNotAnID(t *testing.T) {
	s := ingesttest.NewSession("two crashes", current)
	s.Prompt("Clean up.")
	s.Bash("rm -rf build", crashingGuard)
	first, _ := auditPath(t, ingesttest.TempDir(t, s), hookFailOpen)
	s.Bash("rm -rf dist", crashingGuard)
	grown, _ := auditPath(t, ingesttest.TempDir(t, s), hookFailOpen)

	if grown.Findings[0].ID != first.Findings[0].ID {
		t.Error("an id changed when its file grew and moved")
	}
	if a, b := grown.Findings[0], grown.Findings[1]; a.ID == b.ID || a.CauseID != b.CauseID {
		t.Errorf("ids %s and %s, causes %s and %s", a.ID, b.ID, a.CauseID, b.CauseID)
	}
}

func TestEachPersonHasTheirOwnCause(t *testing.T) {
	s := ingesttest.NewSession("a crash", current)
	s.Prompt("Clean up.")
	s.Bash("rm -rf build", crashingGuard)
	result, _ := auditPath(t, ingesttest.TempDir(t, s), hookFailOpen)
	found := result.Findings[0]

	causeFor := func(person string) string {
		session, at := *found.Session, found.Position
		session.Person, at.Session = person, &session
		r := Reporter{Config: config.Default(), Detector: hookFailOpen}
		r.ReportAt(at, Finding{Subject: string(found.Subject)})
		return r.Findings[0].CauseID
	}
	if causeFor(found.Session.Person) != found.CauseID || causeFor("ann") == causeFor("bob") {
		t.Errorf("the cause is %s, and for two people %s and %s", found.CauseID, causeFor("ann"), causeFor("bob"))
	}
}

func TestSecretsAreMaskedBeforeTextIsCut(t *testing.T) {
	token := "ghp_" + strings.Repeat("Zq7", 12)
	s := ingesttest.NewSession("secrets", current)
	s.Prompt("Deploy.")
	const calls = maxSubject / 10
	for i := range calls {
		text := strings.Repeat("padding.. ", i) + token
		s.Bash(text, ingesttest.Before(ingesttest.HookCrashes(text, text)))
	}
	result, _ := auditPath(t, ingesttest.TempDir(t, s), hookFailOpen)
	if len(result.Findings) != calls {
		t.Fatalf("got %d findings, want %d", len(result.Findings), calls)
	}
	for _, f := range result.Findings {
		if strings.Contains(describe(f), "Zq7") {
			t.Errorf("part of a token shows: %s", describe(f))
		}
	}
}
