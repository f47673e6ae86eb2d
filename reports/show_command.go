package reports

import (
	"path/filepath"
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/ingest/shell"
)

// A ShowCommand opens a line of one transcript from any folder. The line's number goes between its parts,
// so that a file's many findings can share it. It is zero for standard input, which cannot be read again.
type ShowCommand struct{ Before, After redact.Text }

// NewShowCommand takes the file as it was read.
func NewShowCommand(file string, policy redact.Policy) ShowCommand {
	path, err := filepath.Abs(file)
	if err != nil || file == "-" {
		return ShowCommand{}
	}
	// Masking comes first, since it could take a quotation mark with it. Forward slashes suit every shell on Windows.
	word := shell.Quote(string(policy.Name(filepath.ToSlash(path))) + ":")
	end := strings.LastIndexByte(word, ':') + 1
	return ShowCommand{"hushlint show " + redact.Reveal.Name(word[:end]), redact.Reveal.Name(word[end:])}
}

// At is the command for a line.
func (c ShowCommand) At(line int) redact.Text {
	if c.Before == "" {
		return ""
	}
	return c.Before + units.Digits(line) + c.After
}
