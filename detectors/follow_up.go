package detectors

import (
	"strings"

	"hushlint/ingest"
	"hushlint/ingest/shell"
	"hushlint/ingest/wire"
)

// followUps indexes what a session did that could make up for a cut output.
type followUps struct {
	savedNamed  map[string]bool          // by a saved file's name: whether any call names it
	savedEnding string                   // what all those names end in, such as ".txt"
	searched    map[string]ingest.Record // by path: the last look into it that arrived whole
	repeated    map[string]ingest.Record // by command or pattern: its last run that arrived whole
	linesRead   map[threadFile][]extent
	lastCut     map[threadFile]ingest.Cut
	jobAt       map[ingest.Record]string // the job whose end a record tells of
	notified    firstSeen                // the jobs whose result came in a notification

	cutPrograms firstSeen // the first words of the commands that were cut, so that no other is parsed
	shell       *shell.Analyzer
}

// A threadFile is a file as one thread knows it.
type threadFile struct {
	thread *ingest.Thread
	path   string
}

func newFollowUps(session *ingest.Session) *followUps {
	f := &followUps{
		savedNamed: map[string]bool{}, searched: map[string]ingest.Record{}, repeated: map[string]ingest.Record{},
		linesRead: map[threadFile][]extent{}, lastCut: map[threadFile]ingest.Cut{},
		cutPrograms: firstSeen{}, jobAt: map[ingest.Record]string{}, notified: firstSeen{},
	}
	for job := range session.Jobs().All() {
		f.jobAt[job.Record] = job.ID()
	}
	for d := range session.Deliveries().All() {
		if d.Kind() == wire.SubagentReport {
			f.notified.add(d.Name())
		}
	}
	for cut := range session.Cuts().All() {
		if cut.SavedPath() != "" {
			f.addSaved(cut.SavedName())
		}
		if call, ok := cut.Call(); ok && cut.Kind() == wire.CutLines {
			f.lastCut[threadFile{cut.Thread(), call.Subject()}] = cut
		} else if ok && call.Kind() == wire.BashTool {
			f.cutPrograms.add(firstWord(call.Subject()))
		}
	}
	if len(f.cutPrograms) > 0 {
		f.shell = shell.NewAnalyzer()
	}
	// Nothing before the first cut can make up for one.
	firstCut := session.Cuts().At(0)
	for call := range session.Calls().All() {
		if call.Thread() != firstCut.Thread() || firstCut.Before(call.Record) {
			f.noteCall(call)
		}
	}
	for read := range session.Reads().All() {
		f.noteRead(read)
	}
	return f
}

func (f *followUps) addSaved(name string) {
	if len(f.savedNamed) == 0 {
		f.savedEnding = name
	}
	ending, shared := f.savedEnding, 0
	for shared < min(len(name), len(ending)) && name[len(name)-1-shared] == ending[len(ending)-1-shared] {
		shared++
	}
	f.savedEnding, f.savedNamed[name] = ending[len(ending)-shared:], false
}

func (f *followUps) noteCall(call ingest.Call) {
	if call.Outcome() == wire.Denied {
		return
	}
	if _, cut := call.Cut(); !cut && call.Outcome().Ran() {
		if whole, start := f.repeatKeys(call); whole != "" {
			f.repeated[whole], f.repeated[start] = call.Record, call.Record
		}
	}
	if len(f.savedNamed) == 0 {
		return
	}
	for _, text := range [...]string{call.Subject(), call.Detail()} {
		if !strings.Contains(text, f.savedEnding) {
			continue
		}
		for word := range strings.FieldsFuncSeq(text, endsFileName) {
			if _, saved := f.savedNamed[strings.TrimSuffix(word, ".")]; saved {
				f.savedNamed[strings.TrimSuffix(word, ".")] = true
			}
		}
	}
}

func endsFileName(r rune) bool {
	switch r {
	case ' ', '\t', '\n', '/', '\\', '"', '\'', '`', ';', '|', '&', '(', ')', '<', '>', ',', '=':
		return true
	}
	return false
}

// repeatKeys are equal for a command and the same command with its output filtered, and for a search and its
// next page. A call repeats an earlier one as a whole or by its start.
func (f *followUps) repeatKeys(call ingest.Call) (whole, start string) {
	switch call.Kind() {
	case wire.BashTool:
		if f.cutPrograms[firstWord(call.Subject())] {
			return f.shell.Unfiltered(call.Subject())
		}
	case wire.SearchTool:
		if _, cut := call.Cut(); cut || call.Offset() > 0 {
			return call.Subject(), call.Subject()
		}
	}
	return "", ""
}

func firstWord(command string) string {
	for word := range strings.FieldsFuncSeq(command, endsFileName) {
		return word
	}
	return ""
}

func (f *followUps) noteRead(read ingest.Read) {
	call := read.Call()
	cut, wasCut := call.Cut()
	file := threadFile{read.Thread(), read.Path()}
	_, paged := f.lastCut[file]
	if call.Kind() != wire.ReadTool || !paged {
		if !wasCut {
			f.searched[file.path] = call.Record
		}
		return
	}
	from, to := read.Lines()
	if wasCut {
		if cut.Kind() != wire.CutLines {
			return
		}
		to = cut.Arrived()
	}
	f.linesRead[file] = append(f.linesRead[file], extent{from, to})
}

// unreadLines counts the lines of a paged file that no Read of its thread reached.
func (f *followUps) unreadLines(cut ingest.Cut) int64 {
	call, _ := cut.Call()
	_, size := gaps(f.linesRead[threadFile{cut.Thread(), call.Subject()}], cut.Total())
	return size
}

// alsoNotified reports a job's output whose start came in a notification, and its end in the cut result.
func (f *followUps) alsoNotified(cut ingest.Cut) bool {
	job, ok := f.jobAt[cut.Record]
	return ok && f.notified[job]
}

func (f *followUps) madeGood(cut ingest.Cut) bool {
	if cut.SavedPath() != "" && f.savedNamed[cut.SavedName()] {
		return true
	}
	call, ok := cut.Call()
	if !ok {
		return false
	}
	// A file cut at several pages is one loss. Its last line is the empty one after the final newline.
	if cut.Kind() == wire.CutLines && (f.lastCut[threadFile{cut.Thread(), call.Subject()}] != cut || f.unreadLines(cut) <= 1) {
		return true
	}
	whole, _ := f.repeatKeys(call)
	if again, ok := f.repeated[whole]; ok && cut.Before(again) {
		return true
	}
	for read := range call.Reads().All() {
		if again, ok := f.searched[read.Path()]; !ok || !cut.Before(again) {
			return false
		}
	}
	return call.Reads().Len() > 0 && call.Kind() != wire.SearchTool
}
