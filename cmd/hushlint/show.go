package main

import (
	"cmp"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"hushlint/detectors"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/source"
	"hushlint/reports"
	"hushlint/reports/html"
	"hushlint/reports/show"
)

type showFlags struct {
	input    inputFlags
	output   outputFlags
	findings findingFlags
	options  show.Options
}

func (a *app) showCommand() *cobra.Command {
	var flags showFlags
	cmd := &cobra.Command{
		Use:   "show [SESSION] [PATH...]",
		Short: "Show one session turn by turn, with its findings",
		Example: `  hushlint show latest              this project's newest session
  hushlint show 9c893abf --turn 3   one turn, with every input and output
  hushlint show FILE:LINE           the turn that a finding points at
  hushlint show 9c893abf --findings only the turns where something went wrong
  hushlint show                     list the sessions`,
		Long: `SESSION is the start of an id, a transcript file, a FILE:LINE, or latest.
Without one, or if several fit, show lists them. PATH is as for audit.`,
		Args: cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, args []string) error { return a.show(&flags, args) },
	}
	cmd.Flags().Var(&flags.options.Turns, "turn", "show only this turn or `range` of turns, such as 7 or 7-10, in full")
	cmd.Flags().BoolVar(&flags.options.OnlyFindings, "findings", false, "show only the turns that have a finding")
	cmd.MarkFlagsMutuallyExclusive("turn", "findings")
	cmd.ValidArgsFunction = completeFirst(latestSession)
	flags.output.register(cmd, "table", "json", "markdown", "html")
	flags.findings.register(cmd)
	flags.input.register(cmd)
	return cmd
}

// All of a session's facts and steps stay in memory, so beside a large one there is little room for garbage.
const (
	largeSession          = 64 << 20
	largeSessionGCPercent = 30
)

// A showing is one run of show.
type showing struct {
	*reading
	flags *showFlags
	asked sessionArgs
	audit *detectors.Audit
}

func (a *app) show(flags *showFlags, args []string) error {
	asked := splitSession(args)
	paths := asked.paths
	r, err := a.findFiles(&flags.input, paths)
	if err != nil {
		return err
	}
	selected, err := flags.findings.selection(detectors.All, r.config)
	if err != nil {
		return err
	}
	s := showing{r, flags, asked, detectors.NewAudit(selected, r.config, r.Policy)}
	located, named := r.locateSessions(asked)
	if !named {
		return s.list(r.Filter.Sources(r.Listing), paths)
	}
	if len(located) == 0 {
		return s.explainNone(asked)
	}
	sources := make([]*source.Session, len(located))
	for i, session := range located {
		sources[i] = session.Source
	}
	if len(located) > 1 {
		a.warnf("%d sessions fit; pick one of them", len(located))
		return s.list(sources, paths)
	}
	if !asked.isFile && asked.place.Line == 0 {
		args = append([]string{cmp.Or(r.Filter.Session, string(units.ShortID(r.Policy.Name(located[0].ID))))}, paths...)
	}
	return s.session(sources[0], "hushlint show "+r.typed(args))
}

func (s showing) list(sources []*source.Session, paths []string) error {
	if s.flags.output.format.value == "html" {
		return failf(exitUsage, "an HTML page shows one session; `%s` lists them", redact.TrimSpace("hushlint show "+s.typed(paths)))
	}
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
	if files.Size > largeSession {
		debug.SetGCPercent(largeSessionGCPercent)
	}
	var report *show.Report
	var noTurn error
	err := s.scanSources([]*source.Session{files}, func(session *ingest.Session) {
		var turn int
		if turn, noTurn = s.asked.turnIn(session); noTurn != nil {
			return
		}
		s.audit.Visit(session)
		report = show.New(session, s.Policy, cmp.Or(s.flags.options, show.Options{Turns: show.Range{First: turn, Last: turn}}))
	})
	if report == nil {
		return cmp.Or(err, noTurn, failf(exitIO, "%s changed while it was being read", files.Files[0].Path))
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
		case "html":
			return html.WriteSession(w, report.Page())
		}
		return report.WriteTable(w, s.app.style(s.flags.output.path), command)
	})
}

func (s showing) write(render func(io.Writer) error) error {
	return cmp.Or(s.app.write(s.flags.output.path, render), s.finish())
}
