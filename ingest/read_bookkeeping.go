package ingest

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A better source of a session's title has a higher rank.
const (
	titleFromPrompt = iota + 1
	titleFromModel
	titleFromPerson
)

// maxTitleBytes is far more than is shown, so that masking sees a secret whole.
const maxTitleBytes = 600

// readBookkeeping takes in the records that are no part of the conversation.
func (r *reader) readBookkeeping() {
	text := r.current.text
	switch r.wire.Type {
	case "queue-operation":
		r.readTime() // in a fork, the only sign of when the file was begun
	case "file-history-snapshot":
		r.readSnapshot()
	case "file-history-delta":
		r.track(field(text, "trackingPath"), field(text, "backup", "backupTime"))
	case "ai-title":
		r.setTitle(field(text, "aiTitle"), titleFromModel)
	case "custom-title":
		r.setTitle(field(text, "customTitle"), titleFromPerson)
	case "worktree-state":
		r.session.Project = strings.Clone(projectOf(field(text, "worktreeSession", "originalCwd")))
	case "cost-state":
		cost, _ := strconv.ParseFloat(field(text, "totalCostUSD"), 64) // 0 if absent
		if cost > r.session.ClientCost && cost < maxTokens {
			r.session.ClientCost = cost
			r.session.ClientCostSince = fromUnixMilli(numberAfter(field(text, "startTime"), ""))
		}
	}
}

func (r *reader) setTitle(title string, rank int) {
	s := &r.session
	if title == "" || rank < s.titleRank || rank == titleFromPrompt && s.titleRank > 0 {
		return
	}
	if len(title) > maxTitleBytes {
		title = title[:maxTitleBytes]
	}
	s.titleRank = rank
	keep(&s.Title, title)
}

func (r *reader) readSnapshot() {
	r.session.Checkpointed = true
	if r.options.Need == UsageOnly {
		return
	}
	// Each snapshot repeats all the files tracked so far, and most add none.
	if strings.Count(r.current.text, `Time"`) <= len(r.session.tracked) {
		return
	}
	var backups map[string]rawJSON
	decode(alias(rawField(r.current.text, "snapshot", "trackedFileBackups")), &backups)
	maps.DeleteFunc(backups, func(name string, _ rawJSON) bool { return r.session.tracked[name] })
	for _, name := range slices.Sorted(maps.Keys(backups)) {
		r.track(name, field(alias(backups[name]), "backupTime"))
	}
}

// track notes a file's first backup. The name is relative to the session's
// first directory, which may not be known yet.
func (r *reader) track(name, backupTime string) {
	s := &r.session
	s.Checkpointed = true
	taken := parseTime(backupTime)
	if taken.IsZero() || s.tracked[name] {
		return
	}
	s.tracked[strings.Clone(name)] = true
	t := &r.b.checkpoints
	t.path.add(name)
	t.time.add(taken.UnixMilli())
	t.addFact(r.record())
}
