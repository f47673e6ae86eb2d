package source

import (
	"cmp"
	"io"
	"iter"
	"path/filepath"
	"strings"

	"hushlint/ingest/parallel"
	"hushlint/ingest/wire"
)

// identifyRenamed reads the ids in the files that the client may not have named, such as a sync
// tool's "ID (1).jsonl". It returns the id of the session that each of their folders stands for.
func identifyRenamed(files []*File) map[string]string {
	var renamed []*File
	for _, file := range files {
		if file.Stream == nil && !file.hasClientName() {
			renamed = append(renamed, file)
		}
	}
	owners := make([]wire.Owner, len(renamed))
	parallel.OnAllCores(renamed, func(share iter.Seq2[int, *File]) {
		lines := NewLineReader(tailBytes)
		for i, file := range share {
			owners[i] = lines.lastOwner(*file)
		}
	})
	ids := map[string]string{}
	for i, file := range renamed {
		folder, owner := file.folder, owners[i]
		if owner.AgentID != "" && strings.Contains(file.AgentID, owner.AgentID) {
			file.AgentID = owner.AgentID
		}
		if isUUID(owner.SessionID) && !isUUID(filepath.Base(folder)) && (file.AgentID == "" || ids[folder] == "") {
			ids[folder] = owner.SessionID
		}
	}
	return ids
}

// hasClientName reports whether the file is named as the client would name it.
func (f *File) hasClientName() bool {
	return (isUUID(filepath.Base(f.folder)) || f.isLoose()) && strings.Trim(f.AgentID, "0123456789abcdef") == ""
}

// tailBytes holds the last record of most files.
const tailBytes = 16 << 10

// lastOwner looks at the end, since a fork can begin with its original's records. Errors wait for the scan.
func (l LineReader) lastOwner(f File) (last wire.Owner) {
	visit := func(line Line) bool {
		if owner, ok := wire.OwnerOf(line.Text); ok {
			last = owner
		}
		return true
	}
	if f.Size > tailBytes && UncompressedName(f.Path) == f.Path {
		if file, err := openAtOnce(f.Path); err == nil {
			defer file.Close()
			_ = l.Each(File{Stream: io.NewSectionReader(file, f.Size-tailBytes, tailBytes)}, nil, func(line Line) bool {
				return line.Number == 1 || visit(line) // the first is cut
			})
		}
	}
	if last.SessionID == "" {
		_ = l.Each(f, nil, visit)
	}
	return last
}

// readingOrder puts the main thread first. Of a thread's copies the first is the one that findings point
// at: one that an editor can open, then the fullest, then the one to whose name nothing was added.
func readingOrder(a, b File) int {
	compression := func(f File) int { return len(f.Path) - len(UncompressedName(f.Path)) }
	return cmp.Or(strings.Compare(a.AgentID, b.AgentID), compression(a)-compression(b),
		cmp.Compare(b.Size, a.Size), len(filepath.Base(a.Path))-len(filepath.Base(b.Path)))
}

// ListedApart reports whether the transcript of a session lies in other files than these, among those found.
func (s *Session) ListedApart(id string) bool {
	other := s.listed[id]
	return other != nil && other != s && other.Files[0].AgentID == "" && other.Files[0].Size > 0
}
