package ingest

// The types in this file mirror the client's JSON. Large or varying values stay
// raw, and are decoded only for the tools and attachments that need them.

type wireRecord struct {
	Type        string `json:"type"`
	Subtype     string `json:"subtype"`
	UUID        string `json:"uuid"`
	Timestamp   string `json:"timestamp"`
	SessionID   string `json:"sessionId"`
	AgentID     string `json:"agentId"`
	Version     string `json:"version"`
	Cwd         string `json:"cwd"`
	GitBranch   string `json:"gitBranch"`
	RequestID   string `json:"requestId"`
	IsSidechain bool   `json:"isSidechain"`
	IsMeta      bool   `json:"isMeta"`
	IsSummary   bool   `json:"isCompactSummary"`
	IsAPIError  bool   `json:"isApiErrorMessage"`
	DenialKind  string `json:"toolDenialKind"`
	Permission  struct {
		Decision string `json:"decision"`
		Source   string `json:"source"`
		Breaker  string `json:"circuitBreaker"`
	} `json:"permissionDecision"`

	Message       wireMessage `json:"message"`
	Origin        rawJSON     `json:"origin"`
	ForkedFrom    rawJSON     `json:"forkedFrom"`
	ToolUseResult rawJSON     `json:"toolUseResult"`
	Attachment    rawJSON     `json:"attachment"`
	Data          rawJSON     `json:"data"`
}

// reset empties the record but keeps the room for its blocks.
func (w *wireRecord) reset() {
	blocks := w.Message.Content
	clear(blocks[:min(len(blocks)+1, cap(blocks))]) // one more may have been begun
	*w = wireRecord{}
	w.Message.Content = blocks[:0]
}

// isConversation tells the records of a conversation from bookkeeping, and from
// JSONL that is no transcript.
func (w *wireRecord) isConversation() bool {
	switch w.Type {
	case "user", "assistant", "attachment", "system", "progress":
		return w.UUID != "" || w.SessionID != "" || w.Message.ID != ""
	}
	return false
}

func (w *wireRecord) isToolResult() bool {
	return len(w.Message.Content) > 0 && w.Message.Content[0].Type == "tool_result"
}

type wireMessage struct {
	ID         string      `json:"id"`
	Model      string      `json:"model"`
	StopReason string      `json:"stop_reason"`
	Content    []wireBlock `json:"content"` // empty where the content is a plain string
	Usage      rawJSON     `json:"usage"`
}

type wireBlock struct {
	Type      string  `json:"type"`
	RawText   rawJSON `json:"text"`
	Text      string  `json:"-"` // set by reader.blocks
	ID        string  `json:"id"`
	Name      string  `json:"name"`
	Input     rawJSON `json:"input"`
	ToolUseID string  `json:"tool_use_id"`
	Content   rawJSON `json:"content"`
	IsError   bool    `json:"is_error"`
}

type wireUsage struct {
	Input         int64 `json:"input_tokens"`
	Output        int64 `json:"output_tokens"`
	CacheRead     int64 `json:"cache_read_input_tokens"`
	CacheWrite    int64 `json:"cache_creation_input_tokens"`
	CacheCreation struct {
		OneHour int64 `json:"ephemeral_1h_input_tokens"`
	} `json:"cache_creation"`
	ServerTools struct {
		WebSearches int64 `json:"web_search_requests"`
	} `json:"server_tool_use"`
	Speed      string  `json:"speed"`
	Geo        string  `json:"inference_geo"`
	Iterations rawJSON `json:"iterations"`
}

type wireIteration struct {
	Type  string `json:"type"`
	Model string `json:"model"`
	wireUsage
}

type wireInput struct {
	Command      string  `json:"command"`
	FilePath     string  `json:"file_path"`
	Path         string  `json:"path"`
	Pattern      string  `json:"pattern"`
	URL          string  `json:"url"`
	Offset       int64   `json:"offset"`
	Limit        int64   `json:"limit"`
	HeadLimit    rawJSON `json:"head_limit"`
	InBackground bool    `json:"run_in_background"`
}

type wireHook struct {
	Name      string  `json:"hookName"`
	Event     string  `json:"hookEvent"`
	ToolUseID string  `json:"toolUseID"`
	Command   string  `json:"command"`
	Content   rawJSON `json:"content"`
	Stdout    string  `json:"stdout"`
	Stderr    string  `json:"stderr"`
	ExitCode  int32   `json:"exitCode"`
	TimedOut  rawJSON `json:"timedOut"`
}

// A wireItem is an item of any short list: of files, tools, servers, hooks, to-dos
// or text blocks. They share a type because each type costs a compilation.
type wireItem struct {
	Name        string  `json:"name"`
	Path        string  `json:"path"`
	Type        string  `json:"type"`
	Text        string  `json:"text"`
	Content     rawJSON `json:"content"`
	Description rawJSON `json:"description"`
	Command     string  `json:"command"`
	Status      string  `json:"status"`
	Error       string  `json:"error"`
}
