package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"hushlint/detectors/provenance"
	"hushlint/ingest/search"
	"hushlint/ingest/search/phrase"
	"hushlint/reports"
	"hushlint/reports/trace"
)

type traceFlags struct {
	input  inputFlags
	output outputFlags
	regex  bool
	limit  int
	kinds  []string
}

// The hits that are kept unless --limit says otherwise.
const (
	terminalHits = 20
	jsonHits     = 10_000
)

func (a *app) traceCommand() *cobra.Command {
	var flags traceFlags
	cmd := &cobra.Command{
		Use:   "trace TEXT [PATH...]",
		Short: "Find where a phrase came from, and whether the model received it",
		Example: `  hushlint trace 'purple walrus'    did a planted phrase reach the model?
  hushlint trace '500 requests' --session 9c893abf
                                    where did this claim come from?
  hushlint trace 'no mocks' --in prompt
                                    did I say so, and did the model still have it?
  hushlint trace --regex 'rate.?limit|throttl' --since 24h
  hushlint trace -- --no-verify     text that begins with a dash`,
		Long: `TEXT is matched literally, ignoring case and spacing. PATH is as for audit.`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0:
				return errors.New("trace needs the TEXT to look for")
			case len(args) > 1 && isMissingWord(args[1]):
				return failf(exitIO, "%s is no file or folder; if it is part of the TEXT, put all of that in quotes", args[1])
			case cmd.Flags().Changed("limit") && flags.limit < 1:
				return errors.New("--limit must be 1 or more")
			}
			for _, kind := range flags.kinds {
				if !slices.Contains(provenance.Kinds(), kind) {
					return fmt.Errorf("--in %s: use one of %s", kind, strings.Join(provenance.Kinds(), ", "))
				}
			}
			return a.trace(&flags, args[0], args[1:])
		},
	}
	cmd.Flags().BoolVar(&flags.regex, "regex", false, "TEXT is a regular expression (RE2)")
	cmd.Flags().IntVar(&flags.limit, "limit", 0, "list this `number` of the oldest hits (default 20; in JSON 10000)")
	cmd.Flags().StringSliceVar(&flags.kinds, "in", nil, "list only hits of this `kind`, such as prompt, tool-result or reply; may be repeated")
	complete(cmd, "in", provenance.Kinds())
	flags.output.register(cmd, "table", "json")
	flags.input.register(cmd)
	return cmd
}

func (a *app) trace(flags *traceFlags, text string, paths []string) error {
	compile, limit := phrase.Literal, terminalHits
	if flags.regex {
		compile = phrase.Regexp
	}
	if flags.output.format.value == "json" {
		limit = jsonHits
	}
	wanted, err := compile(text)
	if err != nil {
		return err
	}
	r, err := a.findFiles(&flags.input, paths)
	if err != nil {
		return err
	}
	sources := r.Filter.Sources(r.Listing)
	advance, done := a.progress(sources)
	shortlist := search.NewShortlist(sources, wanted, advance)
	done()

	tracer := provenance.NewTracer(wanted, r.Filter, r.Policy, cmp.Or(flags.limit, limit))
	tracer.Kinds = flags.kinds
	if len(shortlist.Sessions) == 0 {
		shortlist.Holding = sources // the scan says why there is nothing to search
	}
	if err := r.scanSources(provenance.WorthReading(shortlist, sources), tracer.Visit); err != nil {
		return err
	}
	trail := tracer.Finish(shortlist)
	r.Corpus.Problems = append(r.Corpus.Problems, trail.Problems...)
	report := trace.New(&r.Input, trail)
	err = a.write(flags.output.path, func(w io.Writer) error {
		if flags.output.format.value == "json" {
			return reports.WriteJSON(w, report)
		}
		return report.WriteTable(w, a.style(flags.output.path), r.typed(paths))
	})
	return cmp.Or(err, r.finish())
}
