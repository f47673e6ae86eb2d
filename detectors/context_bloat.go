package detectors

import (
	"fmt"

	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/prices"
)

// TrimInstructions is the fix for context-bloat, on disk as in a transcript.
const TrimInstructions = "Move what is seldom needed into skills, or into rules that load for their own paths."

var contextBloat = &Detector{
	Name:     "context-bloat",
	Severity: Low,
	Title:    "long instructions ride on every request",
	Signal: "The instruction files loaded at the start, imports and memory included, total over 40,000 characters. " +
		"The cost is an estimate: four ASCII characters or one other character make a token, and each thread that loaded " +
		"the files pays for one cache write and then a cache read on every later request, at its model's list price.",
	Blind:    "Clients before 2.1.268. A CLAUDE.md so large that the client skips it; `hushlint doctor` finds that.",
	Fix:      TrimInstructions,
	Standing: true,
	Sees:     since(ingest.RecordsInstructions),
	Run:      findContextBloat,
}

func findContextBloat(p *Pass) {
	files := startUpFiles(p.Session.Threads[0])
	var total int64
	var largest ingest.Delivery
	for i, file := range files {
		total += file.Size()
		if i == 0 || file.Size() > largest.Size() {
			largest = file
		}
	}
	if total <= p.Config.Thresholds.InstructionChars {
		return
	}
	requests, usd := 0, 0.0
	for _, cost := range InstructionCosts(p.Session, p.Config.PriceList) {
		requests++
		usd += cost.USD
	}
	p.Report(largest.Record, Finding{
		Subject: ingest.Native(largest.Name()),
		Message: fmt.Sprintf("%s of instructions (%s in this file) rode on %s, at an estimated %s",
			units.Count(total, "character"), units.Number(largest.Size()), units.Count(requests, "request"), units.Dollars(usd)),
	})
}

// startUpFiles lists the instruction files that a thread began with, each once.
func startUpFiles(thread *ingest.Thread) (files []ingest.Delivery) {
	for d := range thread.Deliveries().All() {
		if d.Kind().AtStart() && (len(files) == 0 || d.Record == files[0].Record) {
			files = append(files, d)
		}
	}
	return files
}

// An InstructionCost is the estimated share of one response's cost that went
// to the instruction files its thread began with.
type InstructionCost struct {
	Response ingest.Response
	Tokens   int64
	USD      float64
}

// InstructionCosts estimates what the start-up instructions added to each of a session's responses.
func InstructionCosts(session *ingest.Session, list *prices.List) (costs []InstructionCost) {
	tokens := map[string]int64{}
	for _, thread := range session.Threads {
		for _, file := range startUpFiles(thread) {
			tokens[thread.AgentID] += estimateTokens(file)
		}
	}
	if len(tokens) == 0 {
		return nil
	}
	written := firstSeen{}
	for _, response := range session.Responses() {
		n := min(tokens[response.AgentID()], response.Tokens().Prompt())
		if n == 0 {
			continue
		}
		call := prices.Call{Model: response.Model(), Time: response.Time(), Tokens: prices.Tokens{CacheRead: n}}
		if written.add(response.AgentID()) {
			call.Tokens = prices.Tokens{CacheWrite: n}
		}
		cost, _ := list.Cost(&call) // an unpriced model is named in the report
		costs = append(costs, InstructionCost{response, n, cost.Total()})
	}
	return costs
}

func estimateTokens(file ingest.Delivery) int64 {
	// Japanese and most other non-ASCII text takes three bytes a character.
	wide := (int64(len(file.Text())) - file.Size()) / 2
	return max(file.Size()-wide, 0)/4 + wide
}
