// Package locate picks out one session, or its client, and reads as few files as it can.
package locate

import (
	"slices"
	"strings"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/source"
)

// read scans sources for nothing but the sessions that the filter picks.
func read(sources []*source.Session, filter ingest.Filter) []*ingest.SessionInfo {
	return filter.Sessions(filter.Read(sources))
}

// HoldsSession reports whether a path is a transcript file, by its name and then its content.
func HoldsSession(path string) bool {
	if !source.IsTranscriptName(path) {
		return false
	}
	listing := source.Discover([]source.Root{{Path: path}}, time.Time{})
	return len(ingest.Filter{}.Read(listing.Sources).Sessions) > 0
}

// unmistakableID is the length of a prefix that two sessions will not share by chance.
const unmistakableID = 8

// ByID finds the sessions whose id begins with filter.Session. It trusts file
// names first, and reads the other files only if that finds none.
func ByID(listing *source.Listing, filter ingest.Filter) []*ingest.SessionInfo {
	anyID := filter
	anyID.Session = ""
	var named, others []*source.Session
	for _, files := range anyID.Sources(listing) {
		if strings.HasPrefix(files.Name, filter.Session) || len(filter.Session) < unmistakableID && !files.HasID() {
			named = append(named, files)
		} else {
			others = append(others, files)
		}
	}
	located := read(named, filter)
	if len(located) == 0 {
		located = read(others, filter)
	}
	if i := slices.IndexFunc(located, func(l *ingest.SessionInfo) bool { return l.ID == filter.Session }); i >= 0 {
		return located[i : i+1]
	}
	return located
}

// Latest finds the picked session that was active last, of those that wanted
// accepts. It reads no file that was last written before that.
func Latest(listing *source.Listing, filter ingest.Filter, wanted func(*ingest.SessionInfo) bool) (latest *ingest.SessionInfo, found bool) {
	sources := source.NewestFirst(filter.Sources(listing))
	for size := 2; len(sources) > 0 && (!found || sources[0].Modified.After(latest.End)); size *= 2 {
		size = min(size, len(sources))
		for _, session := range read(sources[:size], filter) {
			if wanted(session) && (!found || session.End.After(latest.End)) {
				latest, found = session, true
			}
		}
		sources = sources[size:]
	}
	return latest, found
}
