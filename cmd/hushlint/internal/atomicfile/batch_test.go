package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

func TestABatchWritesEachFileWholeOrNotAtAll(t *testing.T) {
	dir, date := t.TempDir(), time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)
	path := func(i int) string { return filepath.Join(dir, strconv.Itoa(i)) }
	b := &Batch{written: flushedSingly - 2} // some are flushed singly, and the rest wait
	const files = 6
	for i := range files {
		must(t, os.WriteFile(path(i), []byte("old"), 0o600))
		_, err := b.Write(path(i), date, text("new"))
		must(t, err)
		_, err = b.Write(path(i)+"-failed", date, func(w io.Writer) error { return errors.Join(text("half")(w), io.ErrShortWrite) })
		if !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("err = %v", err)
		}
	}
	for _, file := range b.waiting {
		wantContent(t, file.path, "old")
	}
	must(t, b.Commit())
	for i := range files {
		wantContent(t, path(i), "new")
		if info, _ := os.Stat(path(i)); !info.ModTime().Equal(date) {
			t.Errorf("file %d is dated %v", i, info.ModTime())
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) != files {
		t.Errorf("left behind: %v", entries)
	}
}

func TestAwaitShowsAWaitingFile(t *testing.T) {
	path, b := filepath.Join(t.TempDir(), "out"), &Batch{written: flushedSingly}
	_, err := b.Write(path, time.Now(), text("new"))
	must(t, err)
	b.Await(path)
	wantContent(t, path, "new")
	must(t, b.Commit())
}

func TestNothingGetsItsNameAfterAFailedFlush(t *testing.T) {
	dir, b := t.TempDir(), &Batch{written: flushedSingly}
	_, err := b.Write(filepath.Join(dir, "out"), time.Now(), text("new"))
	must(t, err)
	if len(b.waiting) == 0 {
		t.Skip("this file system is flushed a file at a time")
	}
	for _, folder := range b.volumes {
		folder.Close()
	}
	err = b.Commit()
	if entries, _ := os.ReadDir(dir); err == nil || len(entries) > 0 {
		t.Errorf("err = %v, and the folder holds %v", err, entries)
	}
}
