package main

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"hushlint/ingest"
	"hushlint/ingest/atomicfile"
	"hushlint/reports/screen"
)

// outputFlags say in what format a report is written, and where.
type outputFlags struct {
	format choice
	path   string
	noBOM  bool
}

// register offers the formats; the first is the default. The flags are settled before the command runs.
func (o *outputFlags) register(cmd *cobra.Command, formats ...string) {
	o.format.value = formats[0]
	o.format.register(cmd, "format", "output format", formats...)
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to this `file`, which only you can read; an ending such as ."+formats[1]+" picks the format")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		if !cmd.Flags().Changed("format") {
			o.takeFormatFromPath()
		}
		return refuseTranscript(o.path)
	}
	if slices.Contains(formats, "csv") {
		cmd.Flags().BoolVar(&o.noBOM, "no-bom", false, "leave out the byte order mark that Excel needs in a CSV")
	}
}

func (o *outputFlags) takeFormatFromPath() {
	ending := strings.ToLower(strings.TrimPrefix(filepath.Ext(o.path), "."))
	if ending == "md" {
		ending = "markdown"
	}
	if slices.Contains(o.format.allowed, ending) {
		o.format.value = ending
	}
}

// refuseTranscript keeps a slip such as `-o *.jsonl` from destroying a session.
func refuseTranscript(path string) error {
	if ingest.HoldsSession(path) {
		return failf(exitUsage, "-o would overwrite the transcript %s; name another file for the report", path)
	}
	return nil
}

func isStdout(path string) bool { return path == "" || path == "-" }

func samePath(a, b string) bool {
	resolve := func(path string) string {
		resolved, _ := ingest.RealPath(path) // it need not exist yet
		absolute, _ := filepath.Abs(path)
		return cmp.Or(resolved, absolute)
	}
	return resolve(a) == resolve(b)
}

// write renders a report to stdout or to the -o file.
func (a *app) write(path string, render func(io.Writer) error) error {
	buffered := func(w io.Writer) error {
		buffer := bufio.NewWriterSize(w, 64<<10)
		if err := render(buffer); err != nil {
			return err
		}
		return buffer.Flush()
	}
	if isStdout(path) {
		if err := buffered(a.stdout); err != nil {
			return failf(exitIO, "cannot write the report: %w", err)
		}
	} else if err := atomicfile.Write(path, 0o600, buffered); err != nil {
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			err = failed.Err // the path is said once
		}
		return failf(exitIO, "cannot write %s: %w; nothing there was changed", path, err)
	}
	return nil
}

// style describes where a report for people will be read.
func (a *app) style(path string) screen.Style {
	const defaultWidth, minWidth = 80, 40
	style := screen.Style{Width: defaultWidth}
	if width, ok := terminalWidth(a.stdout); ok && isStdout(path) {
		style = screen.Style{Width: width, Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
	}
	if columns, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil {
		style.Width = columns
	}
	if style.Width <= 0 {
		style.Width = defaultWidth
	}
	style.Width = max(style.Width, minWidth)
	return style
}

func terminalWidth(stream io.Writer) (int, bool) {
	file, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	width, _, err := term.GetSize(int(file.Fd()))
	return width, err == nil
}

// progress shows a bar on a terminal, unless the input is read in a blink.
func (a *app) progress(sources []*ingest.Source) (advance func(int64), done func()) {
	const worthShowing = 32 << 20
	var total int64
	for _, source := range sources {
		total += source.Size
	}
	if _, ok := terminalWidth(a.stderr); !ok || total < worthShowing {
		return nil, func() {}
	}
	bar := progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(a.stderr),
		progressbar.OptionSetDescription("reading"),
		progressbar.OptionSetWidth(20),
		progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetElapsedTime(false),
		progressbar.OptionThrottle(65*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)
	// The bar's only complaint is an overshoot, as when a live session grows.
	return func(n int64) { _ = bar.Add64(n) }, func() { _ = bar.Finish() }
}
