package wire

import "hushlint/ingest/slashpath"

// A Context is what earlier records have told of a thread.
type Context struct {
	Dir, Home    string
	Version      Version
	Subagent     bool
	AfterCommand bool     // the last message was a slash command
	DownServers  []string // the MCP servers that have no tools at present

	// OnlyUsage spares replies, and all calls but those that start subagents.
	OnlyUsage bool
}

func (c *Context) resolve(path string) string { return slashpath.Resolve(c.Dir, c.Home, path) }

// Facts are what one record of a conversation says.
type Facts struct {
	Messages   []Message
	Calls      []Call
	Outputs    []Output
	Hooks      []HookRun
	Deliveries []Delivery
	Jobs       []Job
	Cuts       []Cut // within what a slash command expanded to
	LateCuts   []LateCut
	MoreDirs   []string // working directories that the person added

	// ListsServerFailures reports that an MCP server that failed to start would show here.
	ListsServerFailures bool
	IsAttachment        bool

	at      *Context
	decoder *Decoder
}

// ReadFacts replaces f with the facts of a record of a conversation, and reuses its room.
func (r *Record) ReadFacts(at *Context, f *Facts) {
	*f = Facts{
		Messages: f.Messages[:0], Calls: f.Calls[:0], Outputs: f.Outputs[:0], Hooks: f.Hooks[:0], Deliveries: f.Deliveries[:0],
		at: at, decoder: r.decoder,
	}
	r.kind.facts(f, r)
}

func (f *Facts) say(kind MessageKind, text string) {
	f.Messages = append(f.Messages, Message{kind, text})
}

func (f *Facts) deliver(d Delivery) { f.Deliveries = append(f.Deliveries, d) }
