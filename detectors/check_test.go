package detectors

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
	"hushlint/ingest/source"
)

// app is the working directory of a scripted session.
const app = "/home/dev/code/app/"

var (
	current  = ingesttest.Options{}
	windows  = ingesttest.Options{Cwd: `C:\Users\dev\app`}
	headless = ingesttest.Options{Headless: true}
)

func client(version string) ingesttest.Options { return ingesttest.Options{Version: version} }

// A scenario scripts a session and says what must be found in it. Any other finding fails the test.
type scenario struct {
	name    string // why it fires, or why not
	options ingesttest.Options
	script  func(*scene)
}

// A scene is the session being scripted, with what is expected of it.
type scene struct {
	*ingesttest.Session
	sessions []*ingesttest.Session
	wants    []*expectation
	unknown  int // the sessions that coverage must call unknown, not clean
	respell  [][2]string
}

type expectation struct {
	subject    string
	severity   Severity
	confidence Confidence
	at         ingesttest.Record
	phrases    []string
}

// want expects a finding at a record.
func (s *scene) want(at ingesttest.Record, subject string, severity Severity, confidence Confidence) *expectation {
	e := &expectation{subject: subject, severity: severity, confidence: confidence, at: at}
	s.wants = append(s.wants, e)
	return e
}

// saying expects phrases in the finding's message, evidence or fix.
func (e *expectation) saying(phrases ...string) { e.phrases = phrases }

// with adds another session, such as a fork, to the audit.
func (s *scene) with(other *ingesttest.Session) *ingesttest.Session {
	s.sessions = append(s.sessions, other)
	return other
}

// replace edits the main thread's file, for a shape that ingesttest does not write.
func (s *scene) replace(old, text string) { s.respell = append(s.respell, [2]string{old, text}) }

// below is the record some lines after another, such as a hook's after its call.
func below(r ingesttest.Record, lines int) ingesttest.Record {
	return ingesttest.Record{Line: r.Line + lines}
}

func (e *expectation) matches(f *Reported) bool {
	text := f.Message + "\n" + f.Evidence + "\n" + f.Fix
	return string(f.Subject) == e.subject && f.Severity == e.severity && f.Confidence == e.confidence &&
		f.Line == e.at.Line && (e.at.UUID == "" || f.UUID == e.at.UUID) &&
		!slices.ContainsFunc(e.phrases, func(phrase string) bool { return !strings.Contains(string(text), phrase) })
}

// check runs one detector over each scenario.
func check(t *testing.T, d *Detector, scenarios []scenario) {
	t.Helper()
	for _, c := range scenarios {
		t.Run(c.name, func(t *testing.T) {
			s := &scene{Session: ingesttest.NewSession(c.name, c.options)}
			c.script(s)
			result, _ := auditPath(t, s.save(t), d)
			s.compare(t, result.Findings)
			if got := result.Coverage[0].Unknown; got != s.unknown {
				t.Errorf("%d sessions are unknown, want %d", got, s.unknown)
			}
		})
	}
}

func (s *scene) save(t *testing.T) (dir string) {
	t.Helper()
	dir = ingesttest.TempDir(t, append(s.sessions, s.Session)...)
	data := s.Bytes()
	for _, r := range s.respell {
		if !bytes.Contains(data, []byte(r[0])) {
			t.Fatalf("the transcript has no %s to replace", r[0])
		}
		data = bytes.ReplaceAll(data, []byte(r[0]), []byte(r[1]))
	}
	if err := os.WriteFile(s.Path(dir), data, 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func (s *scene) compare(t *testing.T, findings []*Reported) {
	t.Helper()
	for _, e := range s.wants {
		if i := slices.IndexFunc(findings, e.matches); i >= 0 {
			findings = slices.Delete(findings, i, i+1)
		} else {
			t.Errorf("missing: line %d %s %s %q %q", e.at.Line, e.severity, e.confidence, e.subject, e.phrases)
		}
	}
	for _, f := range findings {
		t.Errorf("surplus: %s", describe(f))
	}
}

func describe(f *Reported) string {
	return fmt.Sprintf("line %d %s %s %q %s: %s | %s | %s", f.Line, f.Severity, f.Confidence, f.Subject, f.Detector.Name, f.Message, f.Evidence, f.Fix)
}

// auditPath runs detectors over the transcripts at a path, all of which must be readable.
func auditPath(tb testing.TB, path string, list ...*Detector) (*Result, *ingest.Corpus) {
	tb.Helper()
	found := source.Discover([]source.Root{{Path: path}}, time.Time{})
	result, corpus := auditSources(found.Sources, list)
	if problems := slices.Concat(found.Problems, corpus.Problems); len(problems) > 0 {
		tb.Fatal(problems)
	}
	return result, corpus
}

func auditSources(sources []*source.Session, list []*Detector) (*Result, *ingest.Corpus) {
	audit := NewAudit(list, config.Default(), redact.Mask)
	corpus := ingest.Scan(sources, ingest.Options{}, audit.Visit)
	return audit.Finish(corpus, ingest.Filter{}), corpus
}
