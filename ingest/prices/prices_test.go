package prices

import (
	"math"
	"testing"
	"time"
)

const million = 1_000_000

func TestCost(t *testing.T) {
	priceCut := time.Date(2026, 10, 7, 0, 0, 0, 0, time.UTC)
	input, read := Tokens{Input: million}, Tokens{CacheRead: million}
	for name, tc := range map[string]struct {
		call Call
		want Cost
	}{
		"each kind at its rate": {
			Call{Model: "claude-opus-4-5", Tokens: Tokens{Input: million, Output: million, CacheRead: million, CacheWrite: million, WebSearches: 3}},
			Cost{Input: 5, Output: 25, CacheRead: 0.5, CacheWrite: 6.25, WebSearch: 0.03},
		},
		"the one-hour write is part of the write": {
			Call{Model: "claude-opus-4-5", Tokens: Tokens{CacheWrite: 3 * million, CacheWrite1h: million}}, Cost{CacheWrite: 22.5},
		},
		"fast mode":                    {Call{Model: "claude-opus-4-6", Tokens: input, Fast: true}, Cost{Input: 30}},
		"a model with no fast mode":    {Call{Model: "claude-opus-4-5", Tokens: input, Fast: true}, Cost{Input: 5}},
		"US only":                      {Call{Model: "claude-opus-4-5", Tokens: input, USOnly: true}, Cost{Input: 5.5}},
		"a regional profile":           {Call{Model: "eu.anthropic.claude-opus-4-5-20251101-v1:0", Tokens: input}, Cost{Input: 5.5}},
		"a region counts once":         {Call{Model: "us.anthropic.claude-opus-4-5-v1", Tokens: input, USOnly: true}, Cost{Input: 5.5}},
		"global is no region":          {Call{Model: "global.anthropic.claude-opus-4-5-v1", Tokens: input}, Cost{Input: 5}},
		"a search has one price":       {Call{Model: "claude-opus-4-6", Tokens: Tokens{WebSearches: 1}, Fast: true, USOnly: true}, Cost{WebSearch: 0.01}},
		"at the long-prompt mark":      {Call{Model: "claude-haiku-5-5", Tokens: Tokens{CacheRead: 100_000, Output: million}}, Cost{CacheRead: 0.001, Output: 0.5}},
		"past it, the whole request":   {Call{Model: "claude-haiku-5-5", Tokens: Tokens{CacheRead: 200_000, Output: million}}, Cost{CacheRead: 0.01, Output: 2.5}},
		"no premium before 4.5":        {Call{Model: "us.anthropic.claude-sonnet-4-20250514-v1:0", Tokens: input}, Cost{Input: 3}},
		"an old client's long prompt":  {Call{Model: "claude-sonnet-4-5", Tokens: input, OldClient: true}, Cost{Input: 6}},
		"an old client's short prompt": {Call{Model: "claude-sonnet-4-5", Tokens: Tokens{Input: 200_000}, OldClient: true}, Cost{Input: 0.6}},
		"an old client in fast mode":   {Call{Model: "claude-opus-4-6", Tokens: input, OldClient: true, Fast: true}, Cost{Input: 30}},
		"a new client's long prompt":   {Call{Model: "claude-sonnet-4-5", Tokens: input}, Cost{Input: 3}},
		"before a price cut":           {Call{Model: "claude-sonnet-5-5", Tokens: read, Time: priceCut.Add(-time.Second)}, Cost{CacheRead: 0.2}},
		"from a price cut":             {Call{Model: "claude-sonnet-5-5", Tokens: read, Time: priceCut}, Cost{CacheRead: 0.1}},
		"no date is today":             {Call{Model: "claude-sonnet-5-5", Tokens: read}, Cost{CacheRead: 0.1}},
	} {
		got, priced := NewList().Cost(&tc.call)
		difference := math.Abs(got.Input-tc.want.Input) + math.Abs(got.Output-tc.want.Output) + math.Abs(got.CacheRead-tc.want.CacheRead) +
			math.Abs(got.CacheWrite-tc.want.CacheWrite) + math.Abs(got.WebSearch-tc.want.WebSearch)
		if !priced || difference > 1e-9 {
			t.Errorf("%s: cost %+v, priced %v; want %+v", name, got, priced, tc.want)
		}
	}
}

func TestUnknownModelGetsNoNeighboursPrice(t *testing.T) {
	for _, model := range []string{"", "opus", "claude-opus-5-7", "claude-opus-5-5-mini", "claude-opus", "not-claude-opus-5"} {
		got, priced := NewList().Cost(&Call{Model: model, Tokens: Tokens{Input: million, WebSearches: 1}})
		if priced || got != (Cost{WebSearch: 0.01}) {
			t.Errorf("%q: cost %+v, priced %v; want only the search", model, got, priced)
		}
	}
}

func TestOverrides(t *testing.T) {
	list := NewList(Model{Name: "claude-opus-4-5-20251101", Rates: Rates{Input: 1}}, Model{Name: "in-house", Rates: Rates{Input: 2}})
	for model, want := range map[string]float64{"claude-opus-4-5[1m]": 1, "in-house": 2, "claude-opus-4-6": 5} {
		if got, _ := list.Find(model); got.Input != want {
			t.Errorf("%s: input rate %v, want %v", model, got.Input, want)
		}
	}
	if got, _ := NewList().Find("claude-opus-4-5"); got.Input != 5 {
		t.Errorf("an override changed the built-in rate to %v", got.Input)
	}
}

func TestBuiltInListIsSound(t *testing.T) {
	seen := map[string]bool{}
	for _, m := range builtIn {
		if seen[m.Name] || Canonical(m.Name) != m.Name {
			t.Errorf("%s is listed twice, or could never be found", m.Name)
		}
		seen[m.Name] = true
		if m.CacheRead <= 0 || m.CacheRead >= m.Input || m.Input >= m.CacheWrite5m || m.CacheWrite5m >= m.CacheWrite1h || m.CacheWrite1h >= m.Output {
			t.Errorf("%s has rates out of order: %+v", m.Name, m.Rates)
		}
	}
}

func TestCanonical(t *testing.T) {
	for id, want := range map[string]string{
		"claude-opus-4-6[1m]":                          "claude-opus-4-6",
		"claude-haiku-4-5-20251001":                    "claude-haiku-4-5",
		"us.anthropic.claude-sonnet-4-5-20250929-v1:0": "claude-sonnet-4-5",
		"claude-3-5-sonnet-v2@20241022":                "claude-3-5-sonnet",
		"anthropic/claude-opus-4-0":                    "claude-opus-4",
		"arn:aws:bedrock:eu-west-1:1:inference-profile/eu.anthropic.claude-opus-4-6-v1": "claude-opus-4-6",

		"anthropic/claude-4.6-sonnet-20260217": "claude-sonnet-4-6",
		"openrouter/anthropic/Claude-Opus-4.5": "claude-opus-4-5",
		"anthropic:claude-4-opus":              "claude-opus-4",
		"anthropic/claude-3.7-sonnet:thinking": "claude-3-7-sonnet",
		"claude-haiku-3.5-latest":              "claude-3-5-haiku",

		"claude-opus-5-very": "claude-opus-5-very", // not a version
		"claude-opus-5-2026": "claude-opus-5-2026", // not a date
		"my-claude-opus-5":   "my-claude-opus-5",   // a gateway's own name
		"":                   "",
	} {
		if got := Canonical(id); got != want {
			t.Errorf("Canonical(%q) = %q, want %q", id, got, want)
		}
	}
}

func TestHonours(t *testing.T) {
	for _, tc := range []struct {
		asked, got string
		want       bool
	}{
		{"haiku", "claude-opus-5-5", false},
		{"claude-opus-4-6", "claude-opus-4-5", false},
		{"haiku", "claude-3-5-haiku-20241022", true},
		{"sonnet[1m]", "claude-sonnet-4-5", true},
		{"claude-opus-4-6", "us.anthropic.claude-opus-4-6-v1", true},
		{"inherit", "claude-opus-5-5", true}, // no family
		{"haiku", "in-house", true},          // a gateway's name tells nothing
	} {
		if got := Honours(tc.asked, tc.got); got != tc.want {
			t.Errorf("Honours(%q, %q) = %v", tc.asked, tc.got, got)
		}
	}
}

func TestSums(t *testing.T) {
	tokens, cost := Tokens{1, 2, 4, 8, 3, 5}, Cost{1, 2, 4, 8, 16}
	tokens.Add(tokens)
	cost.Add(cost)
	if tokens != (Tokens{2, 4, 8, 16, 6, 10}) || tokens.Prompt() != 26 || tokens.Total() != 30 {
		t.Errorf("tokens %+v, prompt %d, total %d", tokens, tokens.Prompt(), tokens.Total())
	}
	if cost != (Cost{2, 4, 8, 16, 32}) || cost.Total() != 62 {
		t.Errorf("cost %+v, total %v", cost, cost.Total())
	}
}
