package wire

import "time"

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

// A Passage is one piece of decoded text, with where it came from and whether it was sent.
type Passage struct {
	Origin  Origin
	Receipt Receipt
	Name    string
	Text    string
	Time    time.Time
	CallID  string // the call that it is an argument or an output of
	Sender  string // the job or subagent that the text says it comes from
}

// A Searcher is offered the passages of records.
type Searcher struct {
	// Wants rules out JSON before it is decoded. It must not keep its argument.
	Wants func(json string) bool
	// Take reports whether the passage was what it looked for, which makes
	// the record's other copies of that text needless.
	Take func(Passage) bool

	Subagent bool // the records are a subagent's

	time time.Time
}

// WantsLine reports whether a line is worth decoding.
func (s Searcher) WantsLine(line []byte) bool { return !IsCopy(line) && s.Wants(value(line).peek()) }

// OfferRecord offers each passage of a record.
func (s Searcher) OfferRecord(r *Record) {
	if r.kind.passages != nil && (r.IsConversation() || r.kind.notes != nil) {
		s.time = r.Time()
		r.kind.passages(s, r)
	}
}

// OfferValues offers each string in some JSON, until one is taken.
func (s Searcher) OfferValues(passage Passage, json []byte) (taken bool) {
	if !s.Wants(value(json).peek()) {
		return false
	}
	for key, quoted := range value(json).texts() {
		if passage.Origin == FromCall {
			passage.Name = key
		}
		if (passage.Origin == FromCall || isProse(key)) && s.offer(passage, quoted.text()) {
			return true
		}
	}
	return false
}

func (s Searcher) offer(passage Passage, text string) (taken bool) {
	passage.Text, passage.Time = text, s.time
	return text != "" && s.Take(passage)
}

// isProse rules out the client's tags and encoded data.
func isProse(key string) bool {
	switch key {
	case "type", "base64", "data", "signature", "encrypted_content":
		return false
	}
	return true
}
