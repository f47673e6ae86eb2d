package ingesttest

import (
	"fmt"
	"strconv"
	"time"
)

// The rates and median sizes here follow a count of 811 published transcripts.

// stepBytes is the usual size of a tool call with its result.
const stepBytes = 8000

func (a *author) percent(p float64) bool { return a.random.Float64()*100 < p }

func (a *author) turn(first bool) {
	const compactAt = 160_000
	a.Wait(time.Duration(a.random.IntN(8)) * a.pace)
	a.Prompt(pick(a.random, prompts...))
	if first {
		a.openSession()
	}
	for steps := a.random.IntN(20); steps > 0 && a.room() > stepBytes; steps-- {
		a.recordRequest()
		a.step(a.Thread)
		if a.meter.cached > compactAt {
			a.Compact(a.prose(4000))
		}
	}
	a.recordRequest()
	a.endTurn()
}

func (a *author) endTurn() {
	switch {
	case a.percent(0.5):
		a.APIError("529 Overloaded")
	case a.percent(4):
		a.Interrupt()
	case a.percent(1.5):
		a.Say(pick(a.random, stalls...))
	case a.percent(50):
		a.Say(a.prose(400), a.hook("bash .claude/hooks/notify.sh"))
	default:
		a.Say(a.prose(400))
	}
}

// hook is a hook run, now and then a broken one.
func (a *author) hook(command string) Hook {
	switch {
	case a.percent(0.2):
		return HookCrashes(command, "jq: command not found")
	case a.percent(0.05):
		return HookTimesOut(command)
	}
	return HookPasses(command, choose(a.percent(30), "ok", ""))
}

func (a *author) step(t *Thread) {
	if a.percent(42) {
		thinking := a.prose(200)
		t.assistant(object{"type", "thinking", "thinking", thinking, "signature", a.newHex(a.length(800))}, len(thinking), "tool_use")
	}
	if a.percent(37) {
		t.Note(a.prose(80))
	}
	switch roll := a.random.IntN(1000); {
	case roll < 330:
		a.command(t)
	case roll < 570:
		a.read(t)
	case roll < 770:
		a.edit(t)
	case roll < 880:
		t.Call("Grep", Input{"pattern": "func New", "output_mode": "content"}, Output(a.code(400)))
	case roll < 900:
		t.Write(a.file(), Content(a.code(2500)))
	case roll < 920:
		t.Glob("**/*.go", Length(1+a.random.IntN(104)))
	case roll < 985:
		t.Todos(Todo{"Read the code", Completed}, Todo{"Make the change", Completed}, Todo{"Run the tests", Completed})
	case roll < 988:
		t.Fetch("https://docs.example.test/"+a.newHex(6), Output(a.prose(900)), Length(a.random.IntN(110_000)))
	case t.agent == nil:
		a.delegate()
	}
}

func (a *author) file() string {
	return pick(a.random, "api", "store", "web", "cmd") + "/" + pick(a.random, words[:12]...) + ".go"
}

func (a *author) command(t *Thread) {
	command := fmt.Sprintf(pick(a.random, choose(a.percent(3), writingCommands, harmlessCommands)...), a.file())
	output := a.code(350)
	outcome := []Option{Output(output)}
	switch {
	case a.percent(0.4):
		outcome = append(outcome, TooLarge(len(output)+30_000+a.length(20_000)))
	case a.percent(0.3):
		outcome = []Option{ExitsCut(1, a.code(3000), a.length(8000), a.code(3000))}
	case a.percent(7):
		outcome = []Option{Exits(1, output)}
	}
	c := t.bash(command, append(outcome, Before(a.hook("bash .claude/hooks/guard.sh"))))
	t.begin(c)
	for second := range a.random.IntN(5) {
		t.progress(c.ID, object{
			"type", "bash_progress", "output", output[:min(len(output), 120)], "fullOutput", output[:min(len(output), 400)],
			"elapsedTimeSeconds", second + 2, "totalLines", lineCount(output),
		})
	}
	t.finish(c)
}

func (a *author) read(t *Thread) {
	text := a.code(2800)
	options := []Option{Output(text), After(a.hook("callback"))}
	if a.percent(0.5) {
		options = append(options, CutAfter(lineCount(text)))
	}
	t.Read(a.file(), options...)
}

func (a *author) edit(t *Thread) {
	outcome := choose(a.percent(3.5), Fails("String to replace not found in file."), Output(a.code(10_000)))
	t.Edit(a.file(), Replacing(a.code(220), a.code(380)), outcome, After(a.hook("bash .claude/hooks/format.sh")))
}

func (a *author) delegate() {
	sub := a.Agent(pick(a.random, "Explore", "general-purpose"), a.prose(400))
	for steps := 2 + a.random.IntN(20); steps > 0 && a.room() > stepBytes; steps-- {
		a.step(sub.Thread)
	}
	if a.options.Mode == "auto" && a.percent(5) {
		sub.Withhold(a.prose(1500))
		return
	}
	sub.Report(a.prose(1500))
}

// openSession writes what a client loads before its first request.
func (a *author) openSession() {
	if a.percent(1) {
		a.MentionCut(a.file(), 2000+a.length(1500))
	}
	if !a.has(requestRecords) {
		return
	}
	a.Instructions(ProjectFile("CLAUDE.md", a.prose(2500)), a.Memory(a.random.IntN(206)))
	if a.options.Mode == "auto" {
		a.BashFirst(Relaxed)
	}
	if a.percent(2) {
		a.MCPFailure("tracker", "Executable not found in $PATH")
	}
	if a.percent(4) {
		a.MCPInstructions("wiki", Cut(a.proseOf(4096)))
	}
	var skills []Skill
	for _, name := range words[:13] {
		skills = append(skills, Skill{name, a.proseOf(900)})
	}
	a.Skills(skills...)
	a.recordRequestShape()
}

// recordRequestShape writes the system prompt and tools, three times over.
func (a *author) recordRequestShape() {
	system := []string{a.proseOf(1500), a.proseOf(3500)}
	var snapshots, schemas []object
	for i := range 14 {
		name, description := "Tool"+strconv.Itoa(i), a.proseOf(2200)
		snapshots = append(snapshots, toolSnapshot(name, description))
		schemas = append(schemas, toolSchema(name, description))
	}
	a.attach(sessionSnapshots, "prompt_snapshot", "systemPrompt", system)
	a.attach(sessionSnapshots, "prompt_snapshot", "systemPrompt", system, "tools", snapshots)
	a.writeLine(object{
		"type", "api-request-shape", "sessionId", a.ID, "shapeHash", a.newHex(64), "timestamp", a.timestamp(),
		"version", a.options.Version, "shape",
		object{"system", textBlocks(system[0] + system[1]), "tools", schemas},
	})
	a.recordMessage(a.proseOf(10_000))
}

func (a *author) recordMessage(text string) (hash string) {
	hash = a.newHex(64)
	a.writeLine(object{"type", "api-request-blob", "sessionId", a.ID, "hash", hash, "message", object{"role", "user", "content", textBlocks(text)}})
	return hash
}

func (a *author) recordRequest() {
	if !a.has(requestRecords) {
		return
	}
	tail := []string{a.recordMessage(a.prose(600))}
	a.writeLine(object{
		"type", "api-request", "sessionId", a.ID, "id", a.newUUID(), "timestamp", a.timestamp(), "version", a.options.Version,
		"querySource", "repl_main_thread", "shapeHash", a.newHex(64), "params",
		object{"model", a.model, "max_tokens", 128_000},
		"keep", 0, "tail", tail, "requestDigest", a.newHex(64),
	})
}
