// Package prices puts a list price on a response's tokens.
package prices

import (
	"slices"
	"time"
)

// Rates are dollars per million tokens.
type Rates struct {
	Input        float64
	Output       float64
	CacheRead    float64
	CacheWrite5m float64
	CacheWrite1h float64
}

// A Model is one row of the price list.
type Model struct {
	Name string
	Rates
	FastFactor float64 // 0 if the model has no fast mode

	longPrompt *longPromptTier
	former     *formerRates
}

// A longPromptTier prices the whole of a request whose prompt is over a size.
type longPromptTier struct {
	overTokens int64
	rates      Rates
	dropped    bool // it applies only to an old client, and not in fast mode
}

func (t *longPromptTier) appliesTo(c *Call) bool {
	return c.Tokens.Prompt() > t.overTokens && (!t.dropped || c.OldClient && !c.Fast)
}

// formerRates applied before a date, in UTC.
type formerRates struct {
	before string
	rates  Rates
}

// A List finds the price of a model. It is safe for concurrent use.
type List struct{ models map[string]Model }

// NewList is the built-in list with the given models added or replaced.
func NewList(overrides ...Model) *List {
	l := &List{make(map[string]Model, len(builtIn)+len(overrides))}
	for _, m := range builtIn {
		l.models[m.Name] = m
	}
	for _, m := range overrides {
		l.models[Canonical(m.Name)] = m
	}
	return l
}

// Find looks a model up by any of its ids. It never offers a neighbour's price.
func (l *List) Find(id string) (Model, bool) {
	if m, ok := l.models[id]; ok {
		return m, true
	}
	m, ok := l.models[Canonical(id)]
	return m, ok
}

// A Call is what one request used, and the terms it ran on.
type Call struct {
	Model  string
	Time   time.Time
	Tokens Tokens
	Fast   bool
	USOnly bool

	// OldClient is set for a client from before the surcharge on long prompts was dropped.
	OldClient bool
}

// Cost prices a call. For an unknown model it prices only the web searches and reports false.
func (l *List) Cost(c *Call) (Cost, bool) {
	cost := Cost{WebSearch: float64(c.Tokens.WebSearches) * usdPerWebSearch}
	model, ok := l.Find(c.Model)
	if !ok {
		return cost, false
	}
	rates, perToken := model.ratesFor(c), 1e-6
	if c.Fast && model.FastFactor > 0 {
		perToken *= model.FastFactor
	}
	if c.USOnly || isRegional(c.Model) && !slices.Contains(onePriceEverywhere, model.Name) {
		perToken *= regionalFactor
	}
	t := c.Tokens
	cost.Input = float64(t.Input) * rates.Input * perToken
	cost.Output = float64(t.Output) * rates.Output * perToken
	cost.CacheRead = float64(t.CacheRead) * rates.CacheRead * perToken
	cost.CacheWrite = (float64(t.CacheWrite-t.CacheWrite1h)*rates.CacheWrite5m + float64(t.CacheWrite1h)*rates.CacheWrite1h) * perToken
	return cost, true
}

func (m Model) ratesFor(c *Call) Rates {
	switch {
	case m.longPrompt != nil && m.longPrompt.appliesTo(c):
		return m.longPrompt.rates
	case m.former != nil && !c.Time.IsZero() && c.Time.UTC().Format(time.DateOnly) < m.former.before:
		return m.former.rates
	}
	return m.Rates
}
