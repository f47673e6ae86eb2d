package restore

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"hushlint/detectors/rollback"
)

var gitModes = [...]string{rollback.Regular: "100644", rollback.Executable: "100755", rollback.Link: "120000"}

// WritePatch writes the changes for git apply. It holds exact bytes, so nothing in it is masked.
func WritePatch(w io.Writer, changes []rollback.Change) error {
	for _, c := range changes {
		patch, err := filePatch(c.Name, c.Now, c.Then)
		if err == nil {
			_, err = io.WriteString(w, patch)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func filePatch(name string, from, to rollback.File) (string, error) {
	a, b := quoted("a/"+name), quoted("b/"+name)
	header := fmt.Sprintf("diff --git %s %s\n", a, b)
	switch {
	case from.Kind == rollback.Absent:
		header, a = header+"new file mode "+gitModes[to.Kind]+"\n", "/dev/null"
	case to.Kind == rollback.Absent:
		header, b = header+"deleted file mode "+gitModes[from.Kind]+"\n", "/dev/null"
	case (from.Kind == rollback.Link) != (to.Kind == rollback.Link): // git has no patch from one type to another
		removal, err := filePatch(name, from, rollback.File{})
		creation, otherErr := filePatch(name, rollback.File{}, to)
		return removal + creation, errors.Join(err, otherErr)
	case from.Kind != to.Kind:
		header += "old mode " + gitModes[from.Kind] + "\nnew mode " + gitModes[to.Kind] + "\n"
	}
	hunks, err := unified(a, b, from.Content, to.Content)
	return header + hunks, err
}

func unified(a, b, from, to string) (string, error) {
	return udiff.ToUnified(a, b, from, udiff.Lines(from, to), udiff.DefaultContextLines)
}

// quoted writes a name as git does. Git itself leaves a space bare, but reads it quoted too.
func quoted(name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\\' }) {
		return name
	}
	var out strings.Builder
	for _, c := range []byte(name) {
		switch {
		case c == '"' || c == '\\':
			out.Write([]byte{'\\', c})
		case c < ' ' || c > '~':
			fmt.Fprintf(&out, `\%03o`, c)
		default:
			out.WriteByte(c)
		}
	}
	return `"` + out.String() + `"`
}
