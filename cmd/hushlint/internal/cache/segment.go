package cache

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/apache/arrow/go/v17/arrow/ipc"
	"github.com/zeebo/xxh3"

	"hushlint/cmd/hushlint/internal/atomicfile"
	"hushlint/detectors"
	"hushlint/ingest"
	"hushlint/ingest/parallel"
	"hushlint/ingest/source"
)

const segmentSuffix = ".segment"

// A segment is a file of entries, named SETTINGS-CHECKSUM.segment. It holds their labels
// and their contents as two gob values, and then their responses as an Arrow stream.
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

// contents is the rest of a segment's entries, but for their responses.
type contents struct {
	Shares []ingest.PlainShare
	Audits []struct{ Checked *detectors.Checked }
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
func (s *segment) read(sources []*source.Session, scratch *bytes.Buffer) ([]Entry, error) {
	if err := s.readInto(scratch); err != nil {
		return nil, err
	}
	var stored contents
	values := gob.NewDecoder(scratch) // passes over the labels
	if err := errors.Join(values.DecodeValue(reflect.Value{}), values.Decode(&stored)); err != nil || len(stored.Shares) != len(sources) {
		return nil, errDamaged
	}
	records, err := ipc.NewReader(scratch)
	if err != nil || !records.Next() {
		return nil, errDamaged
	}
	entries := make([]Entry, len(sources))
	for i, share := range ingest.Revive(stored.Shares, sources, records.Record()) {
		entries[i] = Entry{share, stored.Audits[i].Checked}
	}
	return entries, nil
}

func (s *segment) readInto(buffer *bytes.Buffer) error {
	file, err := os.Open(s.path)
	if err != nil {
		return err
	}
	defer file.Close()
	if s.info.Size() > maxBytes {
		return errDamaged
	}
	buffer.Reset()
	buffer.Grow(int(s.info.Size()) + bytes.MinRead)
	if _, err := buffer.ReadFrom(file); err != nil || checksum(buffer.Bytes()) != s.checksum {
		return errDamaged
	}
	return nil
}

// write adds a segment. If it cannot, the next run reads those sources again.
func (c *Cache) write(entries []Entry, scratch *bytes.Buffer) {
	if len(entries) == 0 {
		return
	}
	labels, shares := make([]label, len(entries)), make([]*ingest.Share, len(entries))
	var stored contents
	for i, e := range entries {
		labels[i], shares[i] = label{c.slotOf[e.Source].stamp, realPaths(e.Source), e.weight()}, e.Share
		stored.Shares = append(stored.Shares, e.Plain())
		stored.Audits = append(stored.Audits, struct{ Checked *detectors.Checked }{e.Checked})
	}
	responses := ingest.JoinResponses(shares)

	scratch.Reset()
	values, records := gob.NewEncoder(scratch), ipc.NewWriter(scratch, ipc.WithSchema(responses.Schema()))
	if errors.Join(values.Encode(labels), values.Encode(stored), records.Write(responses), records.Close()) == nil {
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
