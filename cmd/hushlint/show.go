package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/locate"
	"hushlint/ingest/source"
	"hushlint/reports"
	"hushlint/reports/show"
)

type showFlags struct {
	input    inputFlags
	output   outputFlags
	findings findingFlags
	options  show.Options
}

const latestSession = "latest"

func (a *app) showCommand() *cobra.Command {
	var flags showFlags
	cmd := &cobra.Command{
		Use:   "show [SESSION] [PATH...]",
		Short: "Tell one session's story, with its findings in place",
		Example: `  hushlint show latest              this project's newest session
  hushlint show 9c893abf --turn 3   one turn, with every input and output
  hushlint show 9c893abf --findings only the turns where something went wrong
  hushlint show                     list the sessions`,
		Long: `SESSION is the start of an id, a transcript file, or latest. Without one, or if
several sessions fit, show lists them. PATH is as for audit.`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("turn") && flags.options.Turn < 1 {
				return errors.New("--turn: turns are counted from 1")
			}
			return a.show(&flags, args)
		},
	}
	cmd.Flags().IntVar(&flags.options.Turn, "turn", 0, "show only the turn of this `number`, in full")
	cmd.Flags().BoolVar(&flags.options.OnlyFindings, "findings", false, "show only the turns that have a finding")
	cmd.MarkFlagsMutuallyExclusive("turn", "findings")
	cmd.ValidArgsFunction = completeFirst(latestSession)
	flags.output.register(cmd, "table", "json", "markdown")
	flags.findings.register(cmd)
	flags.input.register(cmd)
	return cmd
}

// A showing is one run of show.
type showing struct {
	*reading
	flags *showFlags
	audit *detectors.Audit
}

func (a *app) show(flags *showFlags, args []string) error {
	name, paths, isFile := splitSession(args)
	r, err := a.findFiles(&flags.input, paths)
	if err != nil {
		return err
	}
	selected, err := flags.findings.selection(detectors.All, r.config)
	if err != nil {
		return err
	}
	s := showing{r, flags, detectors.NewAudit(selected, r.config, r.Policy)}
	located, named := r.locateSessions(name, isFile)
	if !named {
		return s.list(r.Filter.Sources(r.Listing), paths)
	}
	if len(located) == 0 {
		return s.explainNone(paths)
	}
	sources := make([]*source.Session, len(located))
	for i, session := range located {
		sources[i] = session.Source
	}
	if len(located) > 1 {
		a.warnf("%d sessions fit; pick one of them", len(located))
		return s.list(sources, paths)
	}
	if !isFile {
		args = append([]string{cmp.Or(r.Filter.Session, string(units.ShortID(r.Policy.Name(located[0].ID))))}, paths...)
	}
	return s.session(sources[0], "hushlint show "+r.typed(args))
}

// splitSession tells a first argument that names a session from one that is a file or a folder.
func splitSession(args []string) (name string, paths []string, isFile bool) {
	if len(args) == 0 {
		return "", nil, false
	}
	first := args[0]
	looksLikeID := first != "-" && strings.Trim(first, "0123456789abcdefABCDEF-") == ""
	if first == latestSession || looksLikeID {
		return first, args[1:], false
	}
	info, err := os.Stat(source.ParseRoot(first, nil).Path)
	switch {
	case err == nil && !info.IsDir():
		return "", args[:1], true
	case err == nil || first == "-" || strings.ContainsAny(first, `/\`) || strings.Contains(first, ".jsonl"):
		return "", args, false
	}
	return first, args[1:], false
}

// locateSessions finds the sessions that a name or the flags pick. It reports false if they pick none in particular.
func (r *reading) locateSessions(name string, isFile bool) (located []*ingest.SessionInfo, named bool) {
	if name == latestSession {
		return r.latest(), true
	}
	if r.Filter.Session = cmp.Or(name, r.Filter.Session); !isFile && r.Filter.Session == "" {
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
func (r *reading) explainNone(paths []string) error {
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
	return failf(exitUsage, "no session %s; `%s` lists them", what, redact.TrimSpace("hushlint show "+r.typed(paths)))
}

func (s showing) list(sources []*source.Session, paths []string) error {
	if err := s.scanSources(sources, s.audit.Visit); err != nil {
		return err
	}
	list := show.NewList(&s.Input, s.audit.Finish(s.Corpus, s.Filter), s.flags.findings.view())
	return s.write(func(w io.Writer) error {
		switch s.flags.output.format.value {
		case "json":
			return reports.WriteJSON(w, list)
		case "markdown":
			return list.WriteMarkdown(w)
		}
		return list.WriteTable(w, s.app.style(s.flags.output.path), s.typed(paths))
	})
}

func (s showing) session(files *source.Session, command redact.Text) error {
	s.Filter = ingest.Filter{} // it picked the session, which is shown whole
	var report *show.Report
	err := s.scanSources([]*source.Session{files}, func(session *ingest.Session) {
		s.audit.Visit(session)
		report = show.New(session, s.Policy, s.flags.options)
	})
	if report == nil {
		return cmp.Or(err, failf(exitIO, "%s changed while it was being read", files.Files[0].Path))
	}
	if err := report.Finish(&s.Input, s.audit.Finish(s.Corpus, s.Filter), s.flags.findings.view()); err != nil {
		return &exitError{exitUsage, err}
	}
	return s.write(func(w io.Writer) error {
		switch s.flags.output.format.value {
		case "json":
			return reports.WriteJSON(w, report)
		case "markdown":
			return report.WriteMarkdown(w)
		}
		return report.WriteTable(w, s.app.style(s.flags.output.path), command)
	})
}

func (s showing) write(render func(io.Writer) error) error {
	return cmp.Or(s.app.write(s.flags.output.path, render), s.finish())
}
