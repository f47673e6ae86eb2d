// Package opening works out what a session opens with, from a recording of the client's first request.
package opening

import (
	"strings"

	"hushlint/ingest/wire"
)

// A Recording is the first request that a client sent, and what the client said of itself.
type Recording struct {
	Version wire.Version
	Prompt  string
	Request []byte // the body

	Files          []File // of instructions; the client may send some that it does not list
	Skills, Agents []Named
	Plugins        []string
	Servers        []Server
	Unapproved     []string // the project's MCP servers that were kept from starting
	Hooks          []Hook   // those that ran before the request
	Rejections     []Rejection

	// WantedNetwork says that something asked for a connection and was refused, so a failure may be the probe's doing.
	WantedNetwork bool
}

// A File is an instruction file or the index of memory.
type File struct {
	Path   string
	Memory bool
}

// Named is a skill or an agent.
type Named struct {
	Name    string
	Path    string // older clients do not say
	BuiltIn bool
}

// A Server is an MCP server.
type Server struct {
	Name, Error  string
	Tools        int
	Remote       bool
	Failed, Late bool // a late one was still starting
}

// Missing reports whether the server's program was not found.
func (s Server) Missing() bool {
	return strings.Contains(s.Error, "ENOENT") || strings.Contains(s.Error, "not found in $PATH")
}

// A Hook is one run of a hook.
type Hook struct {
	Name        string // its event, as in SessionStart:startup
	Text, Error string // what it had for the model, and its stderr
	Failed      bool
	ExitCode    int
}

// A Rejection is a place in a file of settings that the client would not take, in its words.
type Rejection struct {
	File, Key, Reason string
	Whole             bool // the client uses nothing of the file
}
