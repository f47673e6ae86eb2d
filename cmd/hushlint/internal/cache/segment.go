package cache

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/zeebo/xxh3"

	"hushlint/cmd/hushlint/internal/atomicfile"
	"hushlint/detectors"
	"hushlint/ingest"
	"hushlint/ingest/parallel"
	"hushlint/ingest/source"
)

const segmentSuffix = ".segment"

// A segment is a file of entries, named SETTINGS-CHECKSUM.segment. It holds a gob value of all
// their labels, one more for each entry, and then their responses as an Arrow stream.
type segment struct {
	path               string
	settings, checksum string
	info               fs.FileInfo

	labels        []label // none if they cannot be read
	used, retired bool
}

// A label says what an entry was made from. Builds read each other's labels, and nothing else.
type label struct {
	Stamp  stamp
	Paths  []string
	Weight int
}

// A plainEntry is an entry without its responses.
type plainEntry struct {
	Share   ingest.PlainShare
	Checked *detectors.Checked
}

func checksum(content []byte) string { return fmt.Sprintf("%016x", xxh3.Hash(content)) }

func listSegments(dir string) (segments []*segment) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		name, isSegment := strings.CutSuffix(file.Name(), segmentSuffix)
		if info, err := file.Info(); isSegment && err == nil && info.Mode().IsRegular() {
			s := &segment{path: filepath.Join(dir, file.Name()), info: info}
			s.settings, s.checksum, _ = strings.Cut(name, "-")
			segments = append(segments, s)
		}
	}
	return segments
}

// readLabels reads only the start of each segment. The checksum has its say before an entry is used.
func readLabels(segments []*segment) {
	parallel.OnAllCores(segments, func(share iter.Seq2[int, *segment]) {
		for _, s := range share {
			if file, err := os.Open(s.path); err == nil {
				if gob.NewDecoder(file).Decode(&s.labels) != nil {
					s.labels = nil
				}
				file.Close()
			}
		}
	})
}

var errDamaged = errors.New("the segment is damaged")

// read takes the source of each label, and returns the entry of each. That is empty
// where the source is nil, or would not be read in the same way today.
func (s *segment) read(sources []*source.Session) ([]Entry, error) {
	content, err := contentOf(s.path)
	if err != nil || checksum(content) != s.checksum {
		return nil, errDamaged
	}
	rest := bytes.NewReader(content)
	values := gob.NewDecoder(rest)
	err = values.DecodeValue(reflect.Value{}) // the labels
	stored, shares := make([]plainEntry, len(sources)), make([]*ingest.PlainShare, len(sources))
	for i := range stored {
		err, shares[i] = cmp.Or(err, values.Decode(&stored[i])), &stored[i].Share
	}
	if err != nil {
		return nil, errDamaged
	}
	responses, err := openRecord(content, len(content)-rest.Len())
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(sources))
	for i, share := range ingest.Revive(shares, sources, responses) {
		entries[i] = Entry{share, stored[i].Checked}
	}
	return entries, nil
}

// write adds a segment. If it cannot, the next run reads those sources again.
func (c *Cache) write(entries []Entry, scratch *bytes.Buffer) {
	if len(entries) == 0 {
		return
	}
	labels, shares := make([]label, len(entries)), make([]*ingest.Share, len(entries))
	for i, e := range entries {
		labels[i], shares[i] = label{c.slotOf[e.Source].stamp, realPaths(e.Source), e.weight()}, e.Share
	}
	scratch.Reset()
	values := gob.NewEncoder(scratch)
	err := values.Encode(labels)
	for _, e := range entries {
		err = cmp.Or(err, values.Encode(&plainEntry{e.Plain(), e.Checked}))
	}
	if cmp.Or(err, appendRecord(scratch, ingest.JoinResponses(shares))) == nil {
		_ = atomicfile.WriteUnsynced(filepath.Join(c.dir, c.settings+"-"+checksum(scratch.Bytes())+segmentSuffix), scratch.Bytes())
	}
}

func realPaths(files *source.Session) []string {
	paths := make([]string, len(files.Files))
	for i := range paths {
		paths[i] = files.Files[i].Real()
	}
	return paths
}
