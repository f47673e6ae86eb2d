package wire

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// TitleSource says where a session's title comes from. A later one is better.
type TitleSource uint8

// The sources of a title.
const (
	TitleFromPrompt TitleSource = iota + 1
	TitleFromModel
	TitleFromPerson
)

// Notes are what a record that is no part of the conversation says of its session.
type Notes struct {
	Time        time.Time // in a fork, the only sign of when the file was begun
	Title       string
	TitleSource TitleSource

	InWorktree  bool
	OriginalDir string // where the session was before the worktree

	Cost      float64 // the client's own total in dollars
	CostSince time.Time

	HasBackups bool // the client keeps backups for /rewind

	snapshot value
	backups  []Backup
}

// A Backup is the client's copy of a file, for /rewind.
type Backup struct {
	Name  string // relative to the session's first directory
	Taken time.Time
}

// Notes reads a record that is no part of the conversation.
func (r *Record) Notes() (notes Notes) {
	if r.kind.notes != nil {
		r.kind.notes(&notes, r)
	}
	return notes
}

// Backups lists the backups of the files that are not among the known ones. It is valid as long as the record.
func (n *Notes) Backups(known map[string]bool) []Backup {
	backups := n.backups
	// Each snapshot repeats all the files tracked so far, and most add none.
	if strings.Count(n.snapshot.peek(), `Time"`) > len(known) {
		for name, backup := range n.snapshot.get("snapshot", "trackedFileBackups").members() {
			if !known[name] {
				backups = append(backups, Backup{strings.Clone(name), parseTime(backup.field("backupTime"))})
			}
		}
	}
	return slices.DeleteFunc(backups, func(b Backup) bool { return b.Taken.IsZero() || known[b.Name] })
}

func snapshotNotes(n *Notes, r *Record) { n.HasBackups, n.snapshot = true, r.line }

func backupNotes(n *Notes, r *Record) {
	n.HasBackups = true
	n.backups = []Backup{{r.line.field("trackingPath"), parseTime(r.line.field("backup", "backupTime"))}}
}

func titleNotes(key string, source TitleSource) func(*Notes, *Record) {
	return func(n *Notes, r *Record) { n.Title, n.TitleSource = r.line.field(key), source }
}

func worktreeNotes(n *Notes, r *Record) {
	n.InWorktree, n.OriginalDir = true, r.line.field("worktreeSession", "originalCwd")
}

func costNotes(n *Notes, r *Record) {
	if cost, _ := strconv.ParseFloat(r.line.field("totalCostUSD"), 64); cost < maxNumber { // 0 if absent
		n.Cost = cost
	}
	if since := r.line.number("startTime"); since > 0 {
		n.CostSince = time.UnixMilli(since).UTC()
	}
}

func queueNotes(n *Notes, r *Record) { n.Time = r.Time() }

func queuePassages(s Searcher, r *Record) {
	if r.line.field("operation") == "enqueue" {
		s.offer(Passage{Origin: FromQueue, Receipt: NotReceived}, r.line.field("content"))
	}
}
