package ingest

import (
	"cmp"
	"iter"
	"strings"
	"sync"
	"time"
)

// Batches keep no tool output. The files passage*.go go back to the transcript
// for its text, piece by piece, each with its origin and whether it was sent.

// Origin says what a passage is.
type Origin uint8

// The origins of a passage.
const (
	FromPrompt       Origin = iota
	FromTask                // the prompt of a subagent
	FromInstructions        // Name is the path
	FromMention             // Name is the path
	FromDescription         // Name is the tool
	FromServer              // an MCP server's instructions; Name is the server
	FromSkillList
	FromSystemPrompt
	FromHook    // Name is the hook
	FromResult  // what a tool returned
	FromDetails // what the client noted beside a result
	FromSaved   // an output that the client put in a file of its own
	FromReport  // a subagent's report to its parent
	FromSummary // what replaced the conversation at a compaction
	FromQueue   // a message that was waiting to be sent
	FromClient  // any other note; Name may say of what kind
	FromReply
	FromThinking
	FromCall // Name is the argument
)

// IsOwnWords reports whether the model wrote such a passage itself.
func (o Origin) IsOwnWords() bool { return o == FromReply || o == FromThinking || o == FromCall }

// Receipt says whether a passage was given to the model.
type Receipt uint8

// The receipts. The model's own words were not given to it.
const (
	Received Receipt = iota
	NotReceived
	ReceiptUnknown
)

// A Passage is one piece of decoded text. Its strings are valid only during the visit.
type Passage struct {
	Origin  Origin
	Receipt Receipt
	Name    string
	Text    string
	Time    time.Time

	callID string
	sender string // the job or subagent that the text says it comes from
}

// A passageReader splits records into passages.
type passageReader struct {
	records reader // decodes and classifies; it builds no batch
	agentID string // of the current record
	time    time.Time

	// wants rules out JSON before it is decoded.
	wants func(json string) bool
	// take reports whether the passage was what it looked for, which makes
	// the record's other copies of that text needless.
	take func(Passage) bool
}

// passageReaders keeps their buffers, which are larger than most sessions, for the next search.
var passageReaders = sync.Pool{New: func() any {
	return &passageReader{records: reader{lines: newLineReader(nil), thread: threadState{Thread: &Thread{}}}}
}}

func borrowPassageReader() *passageReader { return passageReaders.Get().(*passageReader) }

func (p *passageReader) giveBack() {
	p.wants, p.take = nil, nil
	passageReaders.Put(p)
}

// readLine offers the passages of every whole record in a line. It reports false if something wanted may have been lost.
func (p *passageReader) readLine(at sourceLine, agentID string) (complete bool) {
	if isCopyLine(at.text) || !p.wants(at.text) {
		return true
	}
	r := &p.records
	if r.decode(at) {
		p.readRecord(agentID)
		return true
	}
	return !salvage(at.text, func(object string) bool {
		whole := r.decode(sourceLine{object, at.file, at.line}) && r.wire.standsAlone()
		if whole {
			p.readRecord(agentID)
		}
		return whole
	})
}

// isCopyLine spots the client's copies of requests, which are most of its bytes.
func isCopyLine(text string) bool {
	_, kind, _ := firstType(text[:min(len(text), skimHead)])
	return isCopy(kind) && skim(text) == noFacts
}

func (p *passageReader) readRecord(agentID string) {
	r, w := &p.records, &p.records.wire
	if w.IsSidechain && agentID == "" {
		agentID = cmp.Or(w.AgentID, inlineAgentID)
	}
	p.agentID, r.thread.AgentID = agentID, agentID
	p.time = parseTime(w.Timestamp)
	switch {
	case w.Type == "queue-operation" && field(r.current.text, "operation") == "enqueue":
		p.offer(Passage{Origin: FromQueue, Receipt: NotReceived}, field(r.current.text, "content"))
	case !w.isConversation():
	case w.Type == "user":
		p.readUser()
	case w.Type == "assistant":
		p.readAssistant()
	case w.Type == "attachment":
		p.readAttachment()
	case w.Type == "system":
		p.offer(Passage{Origin: FromClient, Receipt: ReceiptUnknown, Name: w.Subtype}, field(r.current.text, "content"))
	case w.Type == "progress":
		p.readNested(alias(w.Data))
	}
}

// readNested reads a subagent's record that an older client put in the parent's file.
func (p *passageReader) readNested(data string) {
	r := &p.records
	if r.decodeNested(data) && r.wire.Type != "progress" {
		p.readRecord(nestedAgentID(data))
	}
}

func (p *passageReader) offer(passage Passage, text string) bool {
	passage.Text, passage.Time = text, p.time
	return text != "" && p.take(passage)
}

// offerValues offers each value in some JSON, until one is taken.
func (p *passageReader) offerValues(passage Passage, json rawJSON) bool {
	if !p.wants(alias(json)) {
		return false
	}
	for key, value := range p.values(alias(json)) {
		if passage.Origin == FromCall {
			passage.Name = key
		}
		if (passage.Origin == FromCall || isProse(key)) && p.offer(passage, value) {
			return true
		}
	}
	return false
}

// isProse rules out the client's tags and encoded data.
func isProse(key string) bool {
	switch key {
	case "type", "base64", "data", "signature", "encrypted_content":
		return false
	}
	return true
}

// values yields the strings in JSON, or in a piece of it, each with the last key before it.
func (p *passageReader) values(json string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		key := ""
		for rest := json; ; {
			var quoted string
			if quoted, rest = nextString(rest); quoted == "" {
				return
			}
			if strings.HasPrefix(strings.TrimLeft(rest, " \t\r\n"), ":") {
				key = quoted[1 : len(quoted)-1]
			} else if !yield(key, p.records.texts.text(bytesOf(quoted))) {
				return
			}
		}
	}
}

// nextString cuts the next JSON string out of text, with its quotes.
func nextString(text string) (quoted, rest string) {
	start := strings.IndexByte(text, '"')
	for i := start + 1; start >= 0 && i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return text[start : i+1], text[i+1:]
		}
	}
	return "", ""
}
