package main

import (
	"cmp"
	"os"
	"strconv"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/locate"
	"hushlint/ingest/source"
)

const latestSession = "latest"

// sessionArgs are the SESSION and PATH arguments of show and restore.
type sessionArgs struct {
	name   string // the start of an id, or latest
	paths  []string
	isFile bool         // SESSION is the only path
	place  locate.Place // zero unless SESSION is FILE:LINE
}

// splitSession tells a first argument that names a session from one that is a file or a folder.
func splitSession(args []string) sessionArgs {
	if len(args) == 0 {
		return sessionArgs{}
	}
	first := args[0]
	looksLikeID := first != "-" && strings.Trim(first, "0123456789abcdefABCDEF-") == ""
	if first == latestSession || looksLikeID {
		return sessionArgs{name: first, paths: args[1:]}
	}
	info, err := os.Stat(source.ParseRoot(first, nil).Path)
	if place, ok := parsePlace(first); ok && err != nil {
		return sessionAt(place, args[1:])
	}
	switch {
	case err == nil && !info.IsDir():
		return sessionArgs{paths: args[:1], isFile: true}
	case err == nil || first == "-" || strings.ContainsAny(first, `/\`) || strings.Contains(first, ".jsonl"):
		return sessionArgs{paths: args}
	}
	return sessionArgs{name: first, paths: args[1:]}
}

func parsePlace(arg string) (place locate.Place, ok bool) {
	colon := strings.LastIndexByte(arg, ':')
	line, err := strconv.ParseUint(arg[colon+1:], 10, 31)
	if colon <= 0 || err != nil || line == 0 {
		return place, false
	}
	return locate.Place{File: arg[:colon], Line: int32(line)}, true
}

// sessionAt falls back on the id in the file's path, since a report is often read in another folder than it was made in.
func sessionAt(place locate.Place, paths []string) sessionArgs {
	_, err := os.Stat(place.File)
	if id := source.IDInPath(place.File); err != nil && id != "" {
		return sessionArgs{name: id, paths: paths, place: place}
	}
	return sessionArgs{paths: []string{source.MainFile(place.File)}, isFile: true, place: place}
}

// turnIn is the turn that SESSION points at, or 0 if it points at none.
func (a sessionArgs) turnIn(session *ingest.Session) (int, error) {
	if a.place.Line == 0 {
		return 0, nil
	}
	turn, err := a.place.Turn(session)
	if err != nil {
		return 0, &exitError{exitUsage, err}
	}
	return turn, nil
}

// locateSessions finds the sessions that the arguments or the flags pick. It reports false if they pick none in particular.
func (r *reading) locateSessions(args sessionArgs) (located []*ingest.SessionInfo, named bool) {
	if args.name == latestSession {
		return r.latest(), true
	}
	if r.Filter.Session = cmp.Or(args.name, r.Filter.Session); !args.isFile && r.Filter.Session == "" {
		return nil, false
	}
	return locate.ByID(r.Listing, r.Filter), true
}

// latest prefers the project of the working directory, unless a flag names another.
func (r *reading) latest() []*ingest.SessionInfo {
	if dir, err := os.Getwd(); err == nil && r.Filter.Project == "" {
		if session, ok := locate.Latest(r.Listing, r.Filter, func(info *ingest.SessionInfo) bool { return info.Covers(dir) }); ok {
			return []*ingest.SessionInfo{session}
		}
	}
	session, ok := locate.Latest(r.Listing, r.Filter, func(*ingest.SessionInfo) bool { return true })
	if !ok {
		return nil
	}
	if r.Filter.Project == "" && len(r.Listing.Sources) > 1 {
		r.app.warnf("no session was run in this folder; showing the latest of any project")
	}
	return []*ingest.SessionInfo{session}
}

// explainNone tells input with no transcripts from a session that is not among them.
func (r *reading) explainNone(args sessionArgs) error {
	if args.place.Line > 0 && !args.isFile && len(args.paths) == 0 {
		return failf(exitIO, "%s: no such file, and its session is not among your own; add the folder that holds it as PATH", args.place.File)
	}
	if err := r.scanSources(r.Listing.Sources, func(*ingest.Session) {}); err != nil {
		return err
	}
	if err := r.finish(); err != nil {
		return err
	}
	what := "fits the filters"
	if r.Filter.Session != "" {
		what = "has an id that begins with " + r.Filter.Session
	}
	return failf(exitUsage, "no session %s; `%s` lists them", what, redact.TrimSpace("hushlint show "+r.typed(args.paths)))
}
