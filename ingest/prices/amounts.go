package prices

// Tokens counts usage by kind.
type Tokens struct {
	Input, Output, CacheRead, CacheWrite int64

	CacheWrite1h int64 // the part of CacheWrite that is kept for an hour
	WebSearches  int64
}

// Prompt is the size of the context that the model was sent.
func (t Tokens) Prompt() int64 { return t.Input + t.CacheRead + t.CacheWrite }

// Total is the tokens of all kinds.
func (t Tokens) Total() int64 { return t.Prompt() + t.Output }

// Add adds other to t.
func (t *Tokens) Add(other Tokens) {
	t.Input += other.Input
	t.Output += other.Output
	t.CacheRead += other.CacheRead
	t.CacheWrite += other.CacheWrite
	t.CacheWrite1h += other.CacheWrite1h
	t.WebSearches += other.WebSearches
}

// Cost is dollars by kind.
type Cost struct {
	Input, Output, CacheRead, CacheWrite, WebSearch float64
}

// Total is the dollars of all kinds.
func (c Cost) Total() float64 { return c.Input + c.Output + c.CacheRead + c.CacheWrite + c.WebSearch }

// Add adds other to c.
func (c *Cost) Add(other Cost) {
	c.Input += other.Input
	c.Output += other.Output
	c.CacheRead += other.CacheRead
	c.CacheWrite += other.CacheWrite
	c.WebSearch += other.WebSearch
}
