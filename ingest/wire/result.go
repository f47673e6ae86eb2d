package wire

import (
	"cmp"
	"slices"
	"strings"

	"hushlint/ingest/steps"
	"hushlint/ingest/substr"
)

// Outcome says how a call ended.
type Outcome uint8

// The outcomes of a call.
const (
	Unanswered  Outcome = iota // the transcript holds no result
	Succeeded                  // it ran and reported no error
	Failed                     // it ran and reported an error
	Errored                    // an error, and no sign of whether it ran
	Denied                     // a hook, a rule or a person refused it
	Interrupted                // stopped while waiting or running
)

// Ran reports whether the tool is known to have been run.
func (o Outcome) Ran() bool { return o == Succeeded || o == Failed }

func (o Outcome) String() string {
	return [...]string{"no result", "ok", "failed", "error", "denied", "interrupted"}[o]
}

// A Denier is who or what refused a call.
type Denier uint8

// The deniers.
const (
	NoDenier Denier = iota // the call was not denied, or the transcript does not say by whom
	DeniedByPerson
	DeniedByRule
	DeniedByHook
	DeniedByAutoMode
	DeniedUnasked // it needed approval, and there was nobody to ask
)

func (d Denier) String() string {
	return [...]string{"", "person", "rule", "hook", "auto mode", "nobody to ask"}[d]
}

// Traits are yes-or-no facts about a result.
type Traits uint8

// The traits of a result.
const (
	ApprovedOnce     Traits = 1 << iota // a person answered a permission prompt for it
	AskedByReadBlock                    // and blockReadsOutsideWorkingDirectories caused the prompt
	MayHaveEdited                       // it ran something whose changes cannot be seen
	Committed                           // it ran git commit
	Backgrounded                        // it left a job running
	ReportWithheld                      // the subagent ended and its report was not passed on
)

// An Output is a tool result that is not read yet, since its meaning depends on its call.
// It is valid as long as its record.
type Output struct {
	record *Record
	block  *block
}

// Call is the call that the output answers.
func (o Output) Call() Key { return KeyOf(o.block.ToolUseID) }

// A Result is what the answer to a call says.
type Result struct {
	Outcome        Outcome
	Traits         Traits
	DeniedBy       Denier
	AgentID, Model string // of the subagent that the call started
	Job            Job    // that the call started or saw end; its ID is empty if none
	Tasks          TaskEdit
	Changed        []ChangedFile // the client's own list of what a command changed
	PrintedCall    PrintedCall   // in the report of a subagent that made no call
	Verdict        steps.Verdict // for the reader of the thread to set
	Report         Delivery      // of a subagent that ran in the foreground, or a person's answer; its Name is empty if none
	BlockedBy      string        // the hook that refused the call, if the result names it
	Cut            Cut
	IsCut          bool
	Excerpt        Excerpt
}

// A ChangedFile is one that the client saw a command write or delete.
type ChangedFile struct {
	Path    string
	Deleted bool
}

// An answer is a Result while it is being read.
type answer struct {
	Result
	call   *Call
	at     *Context
	text   string // what the model received
	record *Record

	permission struct{ decision, source string }
}

// Read interprets the output as the answer to call.
func (o Output) Read(call *Call, at *Context) Result {
	raw := &o.record.raw
	a := answer{Result: Result{Outcome: Succeeded}, call: call, at: at, record: o.record}
	a.permission.decision, a.permission.source = raw.Permission.field("decision"), raw.Permission.field("source")
	if !isPlainOutput(call, o.block) {
		a.text = o.block.Content.text()
	}
	if o.block.IsError {
		a.Outcome, a.BlockedBy = a.errorOutcome(raw), blockingHook(a.text)
	}
	if a.permission.decision == "accept" && a.permission.source == "user_temporary" {
		a.Traits |= ApprovedOnce
		if raw.Permission.field("circuitBreaker") == "outsideReadsBlocked" {
			a.Traits |= AskedByReadBlock
		}
	}
	if a.Outcome == Denied {
		a.DeniedBy = a.denier(raw)
	} else {
		a.readEffects()
		a.Cut, a.IsCut = a.findCut()
	}
	a.Excerpt = a.excerpt(o.Printed())
	return a.Result
}

// isPlainOutput spots the commonest and largest results, whose text holds no
// marker of the client's and so need not be decoded.
func isPlainOutput(call *Call, block *block) bool {
	raw := block.Content.peek()
	if block.IsError || block.Content.opensWithTag() || strings.HasPrefix(raw, `"`+unsavedMarker) {
		return false
	}
	return call.Kind == EditTool || call.Kind == ReadTool && !strings.HasSuffix(call.Subject, ".ipynb") ||
		call.Kind == BashTool && !call.background && strings.HasPrefix(raw, `"`) && !strings.Contains(raw, "] ...")
}

// errorOutcome tells a call that ran and failed from one that never ran.
func (a *answer) errorOutcome(raw *envelope) Outcome {
	switch {
	case raw.DenialKind == "interrupted" || substr.AnyPrefix(a.text, "[Request interrupted", "[Tool call interrupted", "Interrupted by user"):
		return Interrupted
	case raw.DenialKind != "" || a.permission.decision == "reject" || a.call.HookBlocked:
		return Denied
	case strings.HasPrefix(a.text, "Exit code "):
		return Failed
	case strings.HasPrefix(a.text, "<tool_use_error>"):
		return Errored
	case a.permission.decision == "accept":
		return Failed
	case denierIn(a.text) != NoDenier:
		return Denied
	}
	return Errored
}

// denier goes by the wording where the fields leave it open: the client writes "permission-rule"
// for a hook too, and "user-rejected" also where there was nobody to ask.
func (a *answer) denier(raw *envelope) Denier {
	switch worded := denierIn(a.text); {
	case a.call.HookBlocked || a.permission.source == "hook":
		return DeniedByHook
	case strings.HasPrefix(raw.DenialKind, "automode"):
		return DeniedByAutoMode
	case strings.HasPrefix(a.permission.source, "user"):
		return DeniedByPerson
	case worded != NoDenier:
		return worded
	case raw.DenialKind == "permission-rule" || raw.DenialKind == "" && a.permission.source == "config":
		return DeniedByRule
	}
	return NoDenier
}

// denierIn reads the client's wording of a denial.
func denierIn(text string) Denier {
	switch firstLine, _, _ := strings.Cut(text, "\n"); {
	case strings.HasPrefix(firstLine, PreToolUse+":"):
		return DeniedByHook
	case substr.AnyPrefix(firstLine, "The user doesn't want", "Permission for this tool use"):
		return DeniedByPerson
	case substr.AnyPrefix(firstLine, "Permission for this ", "Auto mode is unavailable"):
		return DeniedByAutoMode
	case strings.HasPrefix(firstLine, "Permission to use "):
		return DeniedByRule
	case strings.HasPrefix(firstLine, "Claude requested permissions"),
		strings.Contains(firstLine, "requires approval"), strings.Contains(firstLine, "require approval"):
		return DeniedUnasked
	}
	return NoDenier
}

// readEffects notes what the client says that a call did to files, tasks and jobs.
func (a *answer) readEffects() {
	switch kind := a.call.Kind; {
	case kind == BashTool && a.Outcome.Ran():
		a.readBash()
	case kind == BashTool || kind == PowerShell || kind == OpaqueTool:
		if a.Traits |= MayHaveEdited; a.Outcome == Succeeded {
			a.readWaker()
		}
	case a.call.Tool == "AskUserQuestion":
		a.Report = answerOf(a.record.details())
	case kind == TaskListTool:
		a.Tasks = a.taskEdit()
	case a.Outcome != Succeeded:
	case kind == FetchTool && substr.AnyPrefix(a.text, "REDIRECT DETECTED:", "The server returned HTTP "):
		a.Outcome = Failed // the client does not call these errors
	case kind == AgentTool:
		a.readAgent()
	case kind == JobTool:
		a.readJobTool()
	}
}

func (a *answer) readBash() {
	// Searching the bytes is far quicker than looking a key up past the output.
	switch {
	case a.record.line.contains(`TaskId"`) && a.record.details().contains(`TaskId"`): // also a command that the client moved to the background by itself
		a.startJob(a.record.details().field("backgroundTaskId"))
	case a.call.background:
		a.startJob(wordAfter(a.text, " ID: "))
	}
	if !a.record.line.contains(`Diff"`) {
		return
	}
	diff := a.record.details().get("bashEditDiff")
	deleted := slices.Sorted(slices.Values(diff.get("deletedFiles").strings()))
	for _, name := range diff.get("changedFiles").strings() {
		_, gone := slices.BinarySearch(deleted, name)
		a.Changed = append(a.Changed, ChangedFile{a.at.resolve(name), gone})
	}
}

func (a *answer) readAgent() {
	details := a.record.details()
	if strings.Contains(a.text, "tool_uses: 0\n") || details.field("totalToolUseCount") == "0" {
		a.PrintedCall, _ = FindPrintedCall(a.text)
	}
	a.Model = details.field("resolvedModel")
	if a.AgentID = details.field("agentId"); a.AgentID == "" {
		a.AgentID = wordAfter(a.text[max(strings.LastIndex(a.text, "agentId: "), 0):], "agentId: ")
	}
	switch {
	case details.field("status") == "async_launched" || strings.HasPrefix(a.text, "Async agent launched"):
		a.startJob(a.AgentID)
	case strings.HasPrefix(a.text, "Spawned successfully"):
		a.startJob(between(a.text, "\nname: ", "\n"))
	case details.field("handback") == "withheld" || isWithheld(a.text):
		a.Traits |= ReportWithheld
	default:
		a.Report = reportOf(cmp.Or(a.AgentID, a.call.ID), a.text)
	}
}

func resultPassages(s Searcher, o Output) {
	text, details := o.block.Content.text(), o.record.details()
	result := Passage{Origin: FromResult, CallID: strings.Clone(o.block.ToolUseID)}
	if strings.HasPrefix(text, "<retrieval_status>") {
		result.Sender = tagged(text, "task_id")
	}
	if s.offer(result, text) || !s.Wants(details.peek()) {
		return
	}
	// Read sends these very lines, but numbered, which would break up a phrase.
	if s.offer(result, details.field("file", "content")) {
		return
	}
	if len(details.get("oldTodos")) == 0 { // those repeat earlier calls
		s.OfferValues(Passage{Origin: FromDetails, Receipt: NotReceived, CallID: result.CallID}, details)
	}
}
