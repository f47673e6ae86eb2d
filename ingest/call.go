package ingest

// ToolKind groups tools by what they do, across the names they have had.
type ToolKind uint8

// The kinds of tool.
const (
	OtherTool    ToolKind = iota // changes no files
	BashTool                     // Subject is the command
	ReadTool                     // Subject is the path
	EditTool                     // Edit, Write and their kin; Subject is the path
	SearchTool                   // Subject is the pattern, Detail the folder
	FetchTool                    // Subject is the URL
	AgentTool                    // Subject is the subagent's type, Detail its task
	HandbackTool                 // a subagent delivers its report
	TaskListTool                 // changes the model's task list
	JobTool                      // waits for or stops a background job
	PowerShell                   // Subject is the command, which is not analysed
	OpaqueTool                   // an MCP or unknown tool, which may do anything
)

type callTable struct {
	factTable
	id, tool, subject, detail, model *textColumn
	kind                             *column[uint8]
	offset                           *column[int64]
	result, cut                      *column[int32] // filled when the thread ends
}

func (t *callTable) declare() {
	t.declareRecord()
	t.id = t.text("id")
	t.tool = t.text("tool")
	t.kind = t.enum("kind")
	t.subject = t.text("subject")
	t.detail = t.text("detail")
	t.model = t.text("model")
	t.offset = t.int64("offset")
	t.result = t.int32("result")
	t.cut = t.int32("cut")
}

// A Call is one use of a tool.
type Call struct{ fact }

// ID is the id that the API gave the call.
func (c Call) ID() string { return c.b.calls.id.at(c.row) }

// Tool is the tool's name as the model wrote it.
func (c Call) Tool() string { return c.b.calls.tool.at(c.row) }

// Kind says what the tool does.
func (c Call) Kind() ToolKind { return ToolKind(c.b.calls.kind.at(c.row)) }

// Subject is what the call acts on; see ToolKind.
func (c Call) Subject() string { return c.b.calls.subject.at(c.row) }

// Detail is the call's second argument; see ToolKind.
func (c Call) Detail() string { return c.b.calls.detail.at(c.row) }

// Model is the model that an Agent call asked for, if it named one.
func (c Call) Model() string { return c.b.calls.model.at(c.row) }

// Offset is the line or character that a Read or WebFetch call started at.
func (c Call) Offset() int64 { return c.b.calls.offset.at(c.row) }

// Result is what came back, if anything did.
func (c Call) Result() (Result, bool) {
	return follow[Result](c.b, &c.b.results.factTable, c.b.calls.result.at(c.row))
}

// Cut is the part of the output that arrived, if not all of it did.
func (c Call) Cut() (Cut, bool) {
	return follow[Cut](c.b, &c.b.cuts.factTable, c.b.calls.cut.at(c.row))
}

// Changes lists the files that the call changed.
func (c Call) Changes() Rows[Change] {
	return ownRows[Change](c, &c.b.changes.factTable, c.b.changes.call)
}

// Reads lists the files that the call read or searched.
func (c Call) Reads() Rows[Read] { return ownRows[Read](c, &c.b.reads.factTable, c.b.reads.call) }

// ownRows finds a call's facts among those of its result's record, which may answer several calls.
func ownRows[T view](c Call, t *factTable, call *column[int32]) Rows[T] {
	result, ok := c.Result()
	if !ok {
		return Rows[T]{}
	}
	rows := rowsOf[T](result.span(), t)
	for rows.from < rows.to && call.at(rows.from) != c.row {
		rows.from++
	}
	for rows.from < rows.to && call.at(rows.to-1) != c.row {
		rows.to--
	}
	return rows
}

// Outcome says how the call ended.
func (c Call) Outcome() Outcome {
	if result, ok := c.Result(); ok {
		return Outcome(c.b.results.outcome.at(result.row))
	}
	return Unanswered
}

func (b *batch) call(row int32) (Call, bool) { return follow[Call](b, &b.calls.factTable, row) }
