package ingest

import (
	"slices"
	"strings"
	"time"
)

// A Located is a session and the source to read it from.
type Located struct {
	*SessionInfo
	Source *Source
}

// locateAll reads sources for nothing but the sessions that the filter picks.
func locateAll(sources []*Source, filter Filter) []Located {
	byFile := make(map[string]*Source, len(sources))
	for _, source := range sources {
		byFile[source.Files[0].Path] = source
	}
	var located []Located
	for _, session := range filter.Sessions(Scan(sources, Options{}, func(*Session) {})) {
		located = append(located, Located{session, byFile[session.Files[0]]})
	}
	return located
}

// HoldsSession reports whether a path is a transcript file, by its name and then its content.
func HoldsSession(path string) bool {
	if !isTranscriptName(path) {
		return false
	}
	found := Discover([]Root{{Path: path}}, time.Time{})
	return len(Scan(found.Sources, Options{Need: UsageOnly}, func(*Session) {}).Sessions) > 0
}

// unmistakableID is the length of a prefix that two sessions will not share by chance.
const unmistakableID = 8

// Locate finds the sessions whose id begins with filter.Session. It trusts file
// names first, and reads the other files only if that finds none.
func (f *Found) Locate(filter Filter) []Located {
	anyID := filter
	anyID.Session = ""
	var named, others []*Source
	for _, source := range anyID.Sources(f) {
		if strings.HasPrefix(source.Name, filter.Session) || len(filter.Session) < unmistakableID && !isUUID(source.Name) {
			named = append(named, source)
		} else {
			others = append(others, source)
		}
	}
	located := locateAll(named, filter)
	if len(located) == 0 {
		located = locateAll(others, filter)
	}
	if i := slices.IndexFunc(located, func(l Located) bool { return l.ID == filter.Session }); i >= 0 {
		return located[i : i+1]
	}
	return located
}

// Latest finds the picked session that was active last, of those that wanted
// accepts. It reads no file that was last written before that.
func (f *Found) Latest(filter Filter, wanted func(*SessionInfo) bool) (latest Located, found bool) {
	sources := NewestFirst(filter.Sources(f))
	for size := 2; len(sources) > 0 && (!found || sources[0].Modified.After(latest.End)); size *= 2 {
		size = min(size, len(sources))
		for _, session := range locateAll(sources[:size], filter) {
			if wanted(session.SessionInfo) && (!found || session.End.After(latest.End)) {
				latest, found = session, true
			}
		}
		sources = sources[size:]
	}
	return latest, found
}

// Covers reports whether a folder is part of the session's project. A session
// that was started in the home folder does not cover all below it.
func (s *SessionInfo) Covers(dir string) bool {
	project, dir := slashed(s.Project), slashed(projectOf(dir))
	return project == dir || len(project) > 1 && project != homeOf(project) && Within(project, dir)
}
