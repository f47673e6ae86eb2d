package export

import (
	"errors"
	"io"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/ipc"
)

// WriteArrow writes an Arrow IPC file, also known as Feather 2. w may be a pipe.
func (t *Table) WriteArrow(w io.Writer) error {
	file, err := ipc.NewFileWriter(&countingWriter{w: w}, ipc.WithSchema(t.schema))
	if err != nil {
		return err
	}
	if err := inOrder(t, func(batch arrow.Record) arrow.Record { return batch }, file.Write); err != nil {
		return err
	}
	return file.Close()
}

// A countingWriter can tell its position, which is all that the file writer seeks for.
type countingWriter struct {
	w       io.Writer
	written int64
}

func (c *countingWriter) Write(p []byte) (int, error) {
	n, err := c.w.Write(p)
	c.written += int64(n)
	return n, err
}

func (c *countingWriter) Seek(offset int64, whence int) (int64, error) {
	if offset != 0 || whence != io.SeekCurrent {
		return 0, errors.ErrUnsupported
	}
	return c.written, nil
}
