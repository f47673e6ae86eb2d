package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"hushlint/ingest/ingesttest"
)

const (
	day          = 24 * time.Hour
	nightlyFlags = "team --tz UTC --since 7d --baseline seen.json --fail-on high"
)

var firstNight = time.Date(2026, 12, 1, 6, 30, 0, 0, time.UTC)

// A laptopSession is a transcript that reaches the team's folder late, and in parts.
type laptopSession struct {
	path, text string
	end        time.Time
	synced     int // bytes
}

// newLaptopSession has a broken guard, or a page that is half read: medium at first, and high once a reply says that it lacks something.
// Each finding's subject has the session's name in it.
func newLaptopSession(t *testing.T, random *rand.Rand, name string, start time.Time) *laptopSession {
	t.Helper()
	s := ingesttest.NewSession(name, ingesttest.Options{Start: start})
	s.Prompt("Does the spec mention retries?")
	if random.IntN(3) == 0 {
		s.Bash("rm -r build", ingesttest.Before(ingesttest.HookCrashes("guard-"+name+".sh", "cannot parse input")))
	} else {
		s.Fetch("https://example.com/"+name+".html", ingesttest.Length(250_000))
	}
	s.Say([]string{"The page does not mention retries.", "It allows three retries."}[random.IntN(2)])
	text, err := os.ReadFile(s.Path(ingesttest.TempDir(t, s)))
	must(t, err)
	return &laptopSession{path: s.Path(fmt.Sprintf("team/person%d/projects", random.IntN(3))), text: string(text), end: s.Now()}
}

// sync copies more of the file, up to any byte, and may keep or reset its modification time.
func (s *laptopSession) sync(t *testing.T, random *rand.Rand, now time.Time) {
	t.Helper()
	lastLine := strings.LastIndex(strings.TrimSpace(s.text), `"type":"assistant"`)
	s.synced = max(s.synced, []int{len(s.text), lastLine, random.IntN(len(s.text))}[random.IntN(3)])
	writeFile(t, s.path, s.text[:s.synced])
	must(t, os.Chtimes(s.path, now, []time.Time{now, s.end, time.Unix(1, 0)}[random.IntN(3)]))
}

// present is the findings in the folder, by an audit with no window and no baseline: each session's name, and whether it is high.
func present(t *testing.T) map[string]bool {
	t.Helper()
	var report struct {
		Findings []struct{ Subject, Severity string }
	}
	must(t, json.Unmarshal([]byte(runHushlint("", "team", "--format", "json", "--min-severity", "low").stdout), &report))
	found := map[string]bool{}
	for _, f := range report.Findings {
		found[regexp.MustCompile(`s\d+x`).FindString(f.Subject)] = f.Severity == "high"
	}
	return found
}

// The promise in docs/team.md, over random nights with late and partial syncs, retries and failures.
func TestEveryFindingIsReportedAtLeastOnce(t *testing.T) {
	var met promiseCases
	for seed := range uint64(8) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			isolate(t)
			team := nightlyTeam{t, rand.New(rand.NewPCG(seed, 0)), nil, map[string]bool{}, &met}
			team.begin()
			for night := 1; night < 8; night++ {
				team.live(firstNight.Add(time.Duration(night*night) * day * 3)) // the last lies past the baseline's 90 days
			}
		})
	}
	if met.risen == 0 || met.masked == 0 || met.undelivered == 0 || met.pointedTo == 0 {
		t.Errorf("the nights did not meet every case: %+v", met)
	}
}

type promiseCases struct{ risen, masked, undelivered, pointedTo int }

type nightlyTeam struct {
	*testing.T
	random   *rand.Rand
	sessions []*laptopSession
	reported map[string]bool // by session name: whether as high
	met      *promiseCases
}

func (n *nightlyTeam) audit(now time.Time, flags string) outcome {
	n.Setenv("SOURCE_DATE_EPOCH", fmt.Sprint(now.Unix()))
	return runHushlint("", strings.Fields(flags)...)
}

// begin runs the first night, whose window leaves out a session that never changes.
func (n *nightlyTeam) begin() {
	old := newLaptopSession(n.T, n.random, "s999x", firstNight.Add(-30*day))
	writeFile(n.T, old.path, old.text)
	expect(n.T, "first night", n.audit(firstNight, nightlyFlags+" --update-baseline"), exitOK, "No sessions match")
	n.reported["s999x"] = true
}

// live syncs, and runs one night's audit with its mishaps.
func (n *nightlyTeam) live(now time.Time) {
	for range n.random.IntN(7) {
		start := now.Add(-time.Hour - time.Duration(n.random.IntN(40))*day)
		n.sessions = append(n.sessions, newLaptopSession(n.T, n.random, fmt.Sprintf("s%dx", len(n.sessions)), start))
	}
	for _, s := range n.sessions {
		if n.random.IntN(3) > 0 {
			s.sync(n.T, n.random, now)
		}
	}
	due, wantCode := n.due()
	const broken = "team/broken.jsonl.gz"
	unreadable := n.random.IntN(3) == 0
	if unreadable {
		writeFile(n.T, broken, "not gzip")
		defer os.Remove(broken)
	}
	switch n.random.IntN(4) {
	case 0: // the report cannot be written
		n.met.undelivered += len(due)
		expect(n.T, "no report", n.audit(now, nightlyFlags+" --update-baseline -o no/folder/report.txt"), cmp.Or(wantCode, exitIO), "cannot write")
		return
	case 1: // a run is killed before it saves the baseline
		n.audit(now, nightlyFlags)
	}
	format := []string{"table", "markdown", "html", "csv", "json"}[n.random.IntN(5)]
	command := nightlyFlags + " --update-baseline --format " + format
	got, cleanCode, warning := n.audit(now, command), exitOK, ""
	if unreadable {
		n.met.masked += wantCode
		cleanCode, warning = exitIO, filepath.Base(broken)
	}
	expect(n.T, format, got, cmp.Or(wantCode, cleanCode), warning)
	retry := n.audit(now.Add(time.Minute), command)
	expect(n.T, "retry", retry, cleanCode, warning)

	for name, high := range due {
		switch {
		case high && (!strings.Contains(got.stdout, name) || !strings.Contains(retry.stdout, name)):
			n.Errorf("%s: the high finding of %s is not in both the report and its retry:\n%s\n%s", format, name, got.stdout, retry.stdout)
		case !strings.Contains(got.stdout, name):
			n.met.pointedTo++
			advised := regexp.MustCompile("hushlint (--details [^`\n]*)").FindStringSubmatch(got.stdout)
			if advised == nil || !strings.Contains(n.audit(now.Add(day), advised[1]).stdout, name) {
				n.Errorf("%s: the finding of %s is neither in the report nor where it points:\n%s", format, name, got.stdout)
			}
		}
		n.reported[name] = high
	}
}

// due is the findings that no delivered report has held at their severity, and the exit code that they call for.
func (n *nightlyTeam) due() (due map[string]bool, code int) {
	due = present(n.T)
	for name, high := range due {
		switch wasHigh, was := n.reported[name]; {
		case wasHigh || was && !high:
			delete(due, name)
		case high:
			code = exitFindings
			if was {
				n.met.risen++
			}
		}
	}
	return due, code
}

func TestRunsAtOnceLoseNoUpdateOfTheBaseline(t *testing.T) {
	isolate(t)
	const runs = 6
	for i := range runs {
		s := newLaptopSession(t, rand.New(rand.NewPCG(1, 0)), fmt.Sprintf("s%dx", i), firstNight)
		writeFile(t, filepath.Join(fmt.Sprint("team/", i), "s.jsonl"), s.text)
	}
	var running sync.WaitGroup
	for i := range runs {
		cmd := exec.Command("hushlint", fmt.Sprint("team/", i), "--baseline", "seen.json", "--update-baseline")
		running.Go(func() {
			if printed, err := cmd.CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, printed)
			}
		})
	}
	running.Wait()
	expect(t, "afterwards", runHushlint("", "team", "--baseline", "seen.json", "--fail-on", "low"), exitOK, "No new findings")
}
