package detectors

import (
	"hushlint/detectors/redact"
	"hushlint/ingest/mention"
)

// ExplainImport says why the client does not load an import that is written so, and what to write. The audit and doctor say the same.
func ExplainImport(fault mention.ImportFault) (cause, fix redact.Text) {
	switch fault {
	case mention.InHTML:
		return "the client finds no import in a block that begins with a tag", "Put an empty line between the tag and the import."
	case mention.Glued:
		return `the client finds an import only where "@" begins a word`, `Put a space before the "@".`
	case mention.BadStart:
		return "the client takes no path that begins with this character", `Begin the path with "./".`
	case mention.RunsOn:
		return "the client takes the text after the path for part of the name, or a part of the name for markup", "Put the import in a list item of its own, with nothing after it."
	case mention.BadFileEnding:
		return "the client imports no file with this ending", `Import a copy that ends in ".md" or ".txt", or drop the "@" and tell the model when to read the file.`
	}
	return "", ""
}
