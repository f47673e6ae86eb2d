package main

import (
	"errors"
	"io/fs"
	"os"

	"github.com/gofrs/flock"

	"hushlint/detectors/baseline"
	"hushlint/ingest/disk"
)

// lockBaseline waits until no other run is between reading the baseline and writing it.
// The lock is a file of its own, since each write replaces the baseline's.
func (a *app) lockBaseline(path string) (unlock func()) {
	lock := flock.New(disk.Resolve(path) + ".lock")
	if err := lock.Lock(); err != nil {
		a.warnf("cannot lock the baseline, so a run at the same time may report a finding twice: %v", err)
	}
	return func() { lock.Close() }
}

// readBaseline returns nil if no path is given.
func (r *reading) readBaseline(path string) (*baseline.Baseline, error) {
	if path == "" {
		return nil, nil
	}
	night := baseline.Night{Now: r.Now, Since: r.Filter.Since}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		r.app.warnf("the baseline %s does not exist yet, so every finding is new", path)
		return baseline.Empty(night), nil
	}
	var text []byte
	if err == nil {
		text, err = disk.ReadText(path)
	}
	if err != nil {
		return nil, failf(exitIO, "cannot read the baseline: %w", err)
	}
	known, err := baseline.Parse(text, info.ModTime(), night)
	if err != nil {
		return nil, failf(exitUsage, "cannot use %s as a baseline: %w", path, err)
	}
	return known, nil
}
