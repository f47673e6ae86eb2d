package export

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/apache/arrow/go/v17/arrow"

	"hushlint/ingest/table"
	"hushlint/reports/docsync"
)

var update = flag.Bool("update", false, "rewrite the column tables in docs/output.md")

func TestManualHasEveryColumn(t *testing.T) {
	types := map[arrow.Type]string{
		arrow.STRING: "text", arrow.INT64: "integer", arrow.FLOAT64: "decimal", arrow.BOOL: "boolean", arrow.DATE32: "date", arrow.TIMESTAMP: "time",
	}
	for name, schema := range map[string]*arrow.Schema{
		"findings":   schemaOf(findingColumns()),
		"sessions":   schemaOf(sessionColumns()),
		"turns":      schemaOf(turnColumns()),
		"responses":  schemaOf(responseColumns()),
		"tool-calls": schemaOf(callColumns()),
	} {
		var page strings.Builder
		page.WriteString("| Column | Type | Meaning |\n|---|---|---|\n")
		for _, field := range schema.Fields() {
			description, _ := field.Metadata.GetValue(table.DescriptionKey)
			fmt.Fprintf(&page, "| `%s` | %s | %s |\n", field.Name, types[field.Type.ID()], description)
		}
		docsync.Check(t, "../../docs/output.md", name, page.String(), *update)
	}
}
