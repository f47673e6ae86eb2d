// Package hookio speaks the protocol between Claude Code and a hook: one JSON object in, at most one out.
//
// It uses encoding/json, because compiling a sonic decoder takes longer than a hook's whole run.
package hookio

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"hushlint/ingest"
	"hushlint/ingest/wire"
)

// largestInput is far past any command or reply that a model can write.
const largestInput = 64 << 20

// Input is what the client tells a hook.
type Input struct {
	ingest.Live
	Dir      string // where the shell is now
	SentBack bool   // a Stop hook has already sent the model back in this turn

	Tool          string
	Text          string // the command of any shell, or the URL to fetch
	Session, Call string
	File          string // that an edit is about to write
	EndsTurn      bool
}

// Read decodes a hook's input.
func Read(r io.Reader) (Input, error) {
	var raw struct {
		Event      string `json:"hook_event_name"`
		Session    string `json:"session_id"`
		Call       string `json:"tool_use_id"`
		Cwd        string `json:"cwd"`
		Transcript string `json:"transcript_path"`
		Tool       string `json:"tool_name"`
		ToolInput  struct {
			Command  string `json:"command"`
			URL      string `json:"url"`
			File     string `json:"file_path"`
			Notebook string `json:"notebook_path"`
		} `json:"tool_input"`
		Reply    string     `json:"last_assistant_message"`
		SentBack bool       `json:"stop_hook_active"`
		Tasks    []struct{} `json:"background_tasks"`
		Crons    []struct{} `json:"session_crons"`
	}
	// A field of an unexpected type, as another tool's input may have, leaves the others usable.
	err := json.NewDecoder(io.LimitReader(r, largestInput)).Decode(&raw)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); err != nil && (!ok || mismatch.Field == "") {
		return Input{}, fmt.Errorf("expected Claude Code's hook input, a JSON object of at most 64 MB, on stdin: %w", err)
	}
	in := Input{Dir: raw.Cwd, SentBack: raw.SentBack, Live: ingest.Live{
		Transcript: raw.Transcript, ProjectDir: cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), raw.Cwd),
		Reply: raw.Reply, Jobs: len(raw.Tasks) + len(raw.Crons), JobsKnown: raw.Tasks != nil,
	}}
	in.Session, in.Call, in.EndsTurn = raw.Session, raw.Call, raw.Event == "Stop"
	in.Tool, in.Text = raw.Tool, cmp.Or(raw.ToolInput.Command, raw.ToolInput.URL)
	switch raw.Tool {
	case "Edit", "Write", "MultiEdit", "NotebookEdit":
		in.File = cmp.Or(raw.ToolInput.File, raw.ToolInput.Notebook)
	}
	return in, nil
}

type decision struct {
	Event    string `json:"hookEventName"`
	Decision string `json:"permissionDecision"`
	Reason   string `json:"permissionDecisionReason"`
}

// Output is a hook's answer. The zero value lets the client go on, and is not written.
type Output struct {
	Decision   string    `json:"decision,omitempty"`
	Reason     string    `json:"reason,omitempty"`
	Permission *decision `json:"hookSpecificOutput,omitempty"`
	Notice     string    `json:"systemMessage,omitempty"` // shown to the user, not to the model
	Line       string    `json:"-"`                       // only recorded in the transcript, if there is nothing else to say
}

// Deny refuses a tool call and tells the model why, if there is a reason.
func Deny(reason string) Output {
	if reason == "" {
		return Output{}
	}
	return Output{Permission: &decision{wire.PreToolUse, "deny", reason}}
}

// SendBack keeps the turn from ending and tells the model why, if there is a reason.
func SendBack(reason string) Output {
	if reason == "" {
		return Output{}
	}
	return Output{Decision: "block", Reason: reason}
}

// Write sends the answer to the client.
func (o Output) Write(w io.Writer) error {
	if o == (Output{}) {
		return nil
	}
	if o == (Output{Line: o.Line}) {
		_, err := fmt.Fprintln(w, o.Line)
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(o)
}
