package checkpoint

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"hushlint/detectors/rollback"
	"hushlint/ingest/disk"
)

// A History is a run of checkpoints, compared with each other and with a folder as it is now.
type History struct {
	ctx     context.Context // of the one restore that it serves
	project Project
	dir     string
	entries []entry
	gaps    []gaps
	taken   []rollback.Checkpoint
	first   map[string]version // the first checkpoint whose tree holds each file
	listed  map[string]bool    // the names that git has come across
}

type version struct {
	at         int
	mode, blob string
}

// History returns the checkpoints that were taken before any of the calls, and at the ends of the session's turns after those.
// It looks the calls up in every session, since a fork keeps their ids. It returns nil if there are none, and writes nothing to the store.
func (p Project) History(ctx context.Context, session string, calls map[string]bool, dir string) (*History, error) {
	entries, err := p.entries()
	if err != nil {
		return nil, err
	}
	h := &History{ctx: ctx, project: p, dir: dir, first: map[string]version{}, listed: map[string]bool{}}
	byID := map[string]gaps{}
	for _, e := range entries {
		if endsTurn := e.Call == "" && e.Session == session && len(h.entries) > 0; !endsTurn && (e.Call == "" || !calls[e.Call]) {
			continue
		}
		if byID[e.Gaps] == nil {
			if byID[e.Gaps], err = p.loadGaps(e.Gaps); err != nil {
				return nil, err
			}
		}
		h.entries, h.gaps, h.taken = append(h.entries, e), append(h.gaps, byID[e.Gaps]), append(h.taken, rollback.Checkpoint{Call: e.Call, Time: e.Time})
	}
	if len(h.entries) == 0 {
		return nil, nil
	}
	if err := h.compareTrees(); err != nil {
		return nil, err
	}
	h.compareGaps()
	return h, h.compareWithDisk()
}

func (h *History) git() git { return git{dir: h.project.path("git"), workTree: h.dir} }

// Taken lists the checkpoints in order.
func (h *History) Taken() []rollback.Checkpoint { return h.taken }

func (h *History) noteChange(after int, name string) {
	h.taken[after].Changed, h.listed[name] = append(h.taken[after].Changed, name), true
}

func (h *History) compareTrees() error {
	listing, err := h.git().run(h.ctx, "", "ls-tree", "-r", "-z", "--full-tree", h.entries[0].Tree)
	if err != nil {
		return err
	}
	for _, line := range splitNames(listing) {
		about, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(about) // mode, type, blob
		h.first[name] = version{0, fields[0], fields[2]}
	}
	var pairs strings.Builder
	for i, e := range h.entries[1:] {
		pairs.WriteString(h.entries[i].Tree + " " + e.Tree + "\n")
	}
	diffs, err := h.git().run(h.ctx, pairs.String(), "diff-tree", "--stdin", "-r", "-z", "--no-renames")
	if err != nil {
		return err
	}
	// Git repeats each pair, and follows it with ":MODE MODE BLOB BLOB STATUS" and a name for each difference.
	for i, pair := range slices.Collect(strings.Lines(pairs.String())) {
		var found bool
		if diffs, found = strings.CutPrefix(diffs, pair); !found {
			return fmt.Errorf("checkpoint %.8s is missing from the store", h.entries[i+1].Tree)
		}
		for strings.HasPrefix(diffs, ":") {
			parts := strings.SplitN(diffs, "\x00", 3)
			fields, name := strings.Fields(parts[0]), parts[1]
			diffs = parts[2]
			if _, seen := h.first[name]; !seen {
				h.first[name] = version{i + 1, fields[1], fields[3]}
			}
			if fields[4] != "A" || h.mayShowAbsence(i, name) {
				h.noteChange(i, name)
			}
		}
	}
	return nil
}

// mayShowAbsence reports whether a file that is not in a checkpoint's tree was not there.
func (h *History) mayShowAbsence(at int, name string) bool {
	return h.gaps[at].reasonFor(name) == "" || slices.Contains(h.entries[at].Absent, name)
}

// compareGaps finds the changes that no tree shows: to files that were too large or could not be read.
func (h *History) compareGaps() {
	for i, g := range h.gaps {
		if i > 0 && h.entries[i].Gaps == h.entries[i-1].Gaps {
			continue
		}
		for name, reason := range g {
			h.listed[name] = true
			if reason == ignored || reason == tooMany {
				continue
			}
			if i > 0 && h.gaps[i-1].reasonFor(name) == "" {
				h.noteChange(i-1, name)
			} else if info, err := os.Lstat(filepath.Join(h.dir, name)); err != nil || info.ModTime().After(h.entries[i].Time) {
				h.noteChange(i, name)
			}
		}
	}
}

func (h *History) compareWithDisk() error {
	scratch, err := os.MkdirTemp("", "hushlint-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	g, last := h.git(), len(h.entries)-1
	g.index = filepath.Join(scratch, "index")
	if _, err := g.run(h.ctx, "", "read-tree", h.entries[last].Tree); err != nil {
		return err
	}
	s, err := g.survey(h.ctx)
	for _, name := range s.changed {
		if _, saved := h.first[name]; saved || h.mayShowAbsence(last, name) {
			h.noteChange(last, name)
		}
	}
	for _, name := range s.ignored {
		h.listed[name] = true
	}
	return err
}

// Earliest returns each file as the first checkpoint that covers it has it.
func (h *History) Earliest(names []string) (map[string]rollback.Saved, error) {
	earliest := make(map[string]rollback.Saved, len(names))
	var stored, blobs []string
	for _, name := range names {
		v, inTree := h.first[name]
		if !inTree {
			v.at = len(h.entries)
		}
		saved := rollback.Saved{At: h.firstAbsence(name, v.at)}
		if inTree && saved.At == v.at {
			stored, blobs = append(stored, name), append(blobs, v.blob+"\n")
			if since, dated := h.entries[v.at].Since[name]; dated && since < h.entries[0].Time.UnixMilli() {
				saved.At = 0
			}
		}
		if reason := h.gaps[0].reasonFor(name); saved.At > 0 && reason != "" {
			saved.Gap = explain(reason)
		}
		earliest[name] = saved
	}
	batch, err := h.git().run(h.ctx, strings.Join(blobs, ""), "cat-file", "--batch=%(objectsize)")
	if err != nil {
		return nil, err
	}
	list, _ := os.ReadFile(h.project.path("private")) // missing if no file was
	private := slices.Sorted(slices.Values(splitNames(string(list))))
	for _, name := range stored {
		header, rest, _ := strings.Cut(batch, "\n")
		size, err := strconv.Atoi(header)
		if err != nil || size >= len(rest) {
			return nil, fmt.Errorf("the content of %s is missing from the store", name)
		}
		saved := earliest[name]
		saved.Kind, saved.Content, batch = kindOf(h.first[name].mode), rest[:size], rest[size+1:]
		_, saved.Private = slices.BinarySearch(private, name)
		earliest[name] = saved
	}
	return earliest, nil
}

// firstAbsence returns the first checkpoint before the given one that shows that the file was not there, else the given one.
func (h *History) firstAbsence(name string, before int) int {
	// Where case does not matter, a name from a transcript may be another spelling of a file that the trees do hold.
	_, saved := h.first[name]
	spelledRight := saved || h.listed[name] || !disk.Exists(filepath.Join(h.dir, name))
	for at := range before {
		if spelledRight && h.mayShowAbsence(at, name) || slices.Contains(h.entries[at].Absent, name) {
			return at
		}
	}
	return before
}

func kindOf(mode string) rollback.Kind {
	switch mode {
	case "100755":
		return rollback.Executable
	case "120000":
		return rollback.Link
	}
	return rollback.Regular
}
