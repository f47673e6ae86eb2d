package main

import (
	"io"
	"os"
	"strconv"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"hushlint/ingest/source"
	"hushlint/reports/screen"
)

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
func (a *app) progress(sources []*source.Session) (advance func(int64), done func()) {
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
