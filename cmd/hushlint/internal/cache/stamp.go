package cache

import (
	"encoding/binary"
	"encoding/json"
	"iter"
	"os"
	"runtime/debug"
	"time"

	"github.com/zeebo/xxh3"

	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/parallel"
	"hushlint/ingest/source"
)

// Settings is what an entry depends on, besides its source and the program itself.
type Settings struct {
	Need      ingest.Need
	Detectors []string
	Policy    redact.Policy
	Config    *config.Config // has the prices too
}

// key reports false if there is to be no cache.
func (s Settings) key() (string, bool) {
	program, err := os.Executable()
	if err != nil || s.Policy == redact.Reveal {
		return "", false
	}
	info, err := os.Stat(program)
	if err != nil {
		return "", false
	}
	text, err := json.Marshal(s)
	key := digest(text).file(program, info.Size(), info.ModTime(), markOf(program, info))
	if build, ok := debug.ReadBuildInfo(); ok {
		key = key.text(build.String())
	}
	// The two decoders part over some damaged lines, and a respelled timestamp may name the local zone.
	key = key.text(os.Getenv("SONIC_USE_OPTDEC"))
	for _, month := range []time.Month{time.January, time.July} {
		key = key.text(time.Date(2026, month, 1, 0, 0, 0, 0, time.Local).String())
	}
	return checksum(key), err == nil
}

// A stamp stands for a source as it is now.
type stamp struct {
	Slot  uint64 // which source it is, and how this run names it
	State uint64 // differs after any change to its files
}

// A mark is what no program can set back after a write.
type mark struct {
	changed  time.Time // zero if the system does not say
	identity uint64
}

// settleTime is several ticks of the clock that file systems go by. Two writes in one tick get the same time.
const settleTime = 50 * time.Millisecond

// settled reports whether a write from now on would leave another mark. A time in
// hundredths of a second comes from a file system such as FAT, which has no change time of its own.
func (m mark) settled(now time.Time) bool {
	return m.changed.Nanosecond()%int(10*time.Millisecond) != 0 && now.Sub(m.changed) > settleTime
}

func slotsOf(sources []*source.Session) (map[uint64]*slot, map[*source.Session]*slot) {
	slots, now := make([]slot, len(sources)), time.Now()
	parallel.OnAllCores(sources, func(share iter.Seq2[int, *source.Session]) {
		var d digest
		for i, files := range share {
			slots[i], d = slotOf(files, now, d[:0])
		}
	})
	byNumber, bySource := make(map[uint64]*slot, len(slots)), make(map[*source.Session]*slot, len(slots))
	for i := range slots {
		byNumber[slots[i].Slot], bySource[slots[i].source] = &slots[i], &slots[i]
	}
	return byNumber, bySource
}

func slotOf(files *source.Session, now time.Time, d digest) (slot, digest) {
	s := slot{source: files, settled: true}
	d = d.text(files.Person).text(files.Name).text(files.Files[0].Path).text(files.Files[0].Real())
	s.Slot = xxh3.Hash(d)
	for i := range files.Files {
		var m mark
		f := &files.Files[i]
		if f.Stream == nil {
			m = markOf(f.Path, f.Info)
		}
		d = d.text(f.Path).text(f.AgentID).file(f.Real(), f.Size, f.Modified, m)
		s.settled = s.settled && m.settled(now)
	}
	s.State = xxh3.Hash(d)
	return s, d
}

// A digest is values in a row, to be hashed.
type digest []byte

func (d digest) number(n int64) digest { return binary.LittleEndian.AppendUint64(d, uint64(n)) }

func (d digest) text(s string) digest { return append(d.number(int64(len(s))), s...) }

func (d digest) file(path string, size int64, modified time.Time, m mark) digest {
	return d.text(path).number(size).number(modified.UnixNano()).number(m.changed.UnixNano()).number(int64(m.identity))
}
