package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"hushlint/detectors"
)

// newestSchema is that of the latest reports that Parse understands.
const newestSchema = 1

// Memory is the part of a JSON report that only the next night reads.
type Memory struct {
	Earlier         map[string]string `json:"earlier,omitempty"`          // by id, the day that it was last seen
	EarlierSeverity map[string]string `json:"earlier_severity,omitempty"` // by id; the first release kept none
	PassedOver      *passedOver       `json:"passed_over,omitempty"`
}

type passedOver struct {
	Before   time.Time `json:"before,omitzero"`
	Sessions []string  `json:"sessions"`
}

type damage struct {
	File  string `json:"file"`
	Lines int    `json:"count"`
}

// A report is what a baseline needs of a JSON report.
type report struct {
	Schema int `json:"schema"`
	Scan   struct {
		Since   time.Time `json:"since"`
		Damaged []damage  `json:"damaged"`
	} `json:"scan"`
	Findings []struct {
		ID         string    `json:"id"`
		CauseID    string    `json:"cause_id"`
		Severity   string    `json:"severity"`
		Confidence string    `json:"confidence"`
		Late       time.Time `json:"reported_late"`
	} `json:"findings"`
	Memory
}

func newMemory(entries map[string]entry, p past) Memory {
	m := Memory{map[string]string{}, map[string]string{}, &passedOver{p.before.UTC(), slices.AppendSeq([]string{}, maps.Keys(p.sessions))}}
	slices.Sort(m.PassedOver.Sessions)
	for id, e := range entries {
		m.Earlier[id] = e.lastSeen
		if e.level == hint {
			m.EarlierSeverity[id] = detectors.Possible.String()
		} else if e.level != unknown {
			m.EarlierSeverity[id] = detectors.Severity(e.level).String()
		}
	}
	return m
}

func levelNamed(name string) level {
	if severity := detectors.SeverityNamed(name); severity != 0 || name == detectors.Possible.String() {
		return level(severity)
	}
	return unknown
}

// Parse reads an earlier JSON report, and takes the time at which its file was saved.
func Parse(text []byte, saved time.Time, night Night) (*Baseline, error) {
	r, err := decode(text)
	if err != nil {
		return nil, err
	}
	b := &Baseline{night, map[string]entry{}, map[damage]bool{}, past{before: r.Scan.Since, saved: saved}}
	if r.PassedOver != nil {
		b.past = past{before: r.PassedOver.Before, sessions: map[string]bool{}}
		for _, state := range r.PassedOver.Sessions {
			b.past.sessions[state] = true
		}
	}
	for _, d := range r.Scan.Damaged {
		b.damage[d] = true
	}
	for id, day := range r.Earlier {
		b.entries[id] = entry{level: levelNamed(r.EarlierSeverity[id]), lastSeen: day}
	}
	today := date(night.Now)
	for _, f := range r.Findings {
		l := levelNamed(f.Severity)
		if levelNamed(f.Confidence) == hint {
			l = hint
		}
		for _, id := range []string{f.ID, f.CauseID} {
			b.entries[id] = entry{max(l, b.entries[id].level), today, f.Late}
		}
	}
	return b, nil
}

func decode(text []byte) (r report, err error) {
	const notOurs = "it is not a report from `hushlint audit --format json`: "
	if len(bytes.TrimSpace(text)) == 0 {
		return r, errors.New(notOurs + "it is empty; delete it to begin with a first night")
	}
	if err := json.Unmarshal(text, &r); err != nil {
		return r, fmt.Errorf(notOurs+"%w", explainJSON(text, err))
	}
	switch {
	case r.Schema > newestSchema:
		return r, fmt.Errorf("it has schema %d, from a newer hushlint; update this one", r.Schema)
	case r.Schema == 0 || r.Findings == nil:
		return r, errors.New(notOurs + "it has no schema or no findings")
	}
	return r, nil
}

// explainJSON gives the line, and keeps Go's types out of the message.
func explainJSON(text []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n")) }
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", line(bad.Offset), err)
	}
	if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: %s cannot be a JSON %s", line(bad.Offset), cmp.Or(bad.Field, "a report"), bad.Value)
	}
	return err
}
