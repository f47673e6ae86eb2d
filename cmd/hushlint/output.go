package main

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"hushlint/cmd/hushlint/internal/atomicfile"
	"hushlint/ingest/disk"
	"hushlint/ingest/locate"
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
	cmd.Flags().StringVarP(&o.path, "output", "o", "", "write to this `file`, which only you can read; an extension such as ."+formats[1]+" picks the format")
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
	if locate.HoldsSession(path) {
		return failf(exitUsage, "-o would overwrite the transcript %s; name another file for the report", path)
	}
	return nil
}

func isStdout(path string) bool { return path == "" || path == "-" }

func samePath(a, b string) bool { return disk.Resolve(a) == disk.Resolve(b) }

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
		if err := buffered(a.stdout); isClosedPipe(err) {
			return &exitError{code: exitIO}
		} else if err != nil {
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

// isClosedPipe reports that the reader has left, as head does once it has enough. That needs no message.
func isClosedPipe(err error) bool {
	const brokenPipe, noData = syscall.Errno(109), syscall.Errno(232)
	return errors.Is(err, syscall.EPIPE) || runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData))
}

// helpWriter hides a closed pipe from cobra, which would print the error.
type helpWriter struct{ io.Writer }

func (w helpWriter) Write(text []byte) (int, error) {
	n, err := w.Writer.Write(text)
	if isClosedPipe(err) {
		return len(text), nil
	}
	return n, err
}
