package prices

// The source of the built-in prices.
const (
	ListDate   = "2027-01-02"
	ListClient = "2.1.358"
)

const (
	usdPerWebSearch = 0.01
	regionalFactor  = 1.1 // inference pinned to a region
)

// onePriceEverywhere lists the models from before 4.5, with which Bedrock's regional premium began.
var onePriceEverywhere = []string{"claude-3-5-haiku", "claude-3-5-sonnet", "claude-3-7-sonnet", "claude-sonnet-4", "claude-opus-4", "claude-opus-4-1"}

var (
	longSonnet4 = &longPromptTier{200_000, Rates{6, 22.5, 0.6, 7.5, 12}, true}
	longOpus4   = &longPromptTier{200_000, Rates{10, 37.5, 1, 12.5, 20}, true}
)

// builtIn holds the list prices that the client applies. Rates are input,
// output, cache read, 5-minute cache write and 1-hour cache write.
var builtIn = []Model{
	{Name: "claude-3-5-haiku", Rates: Rates{0.8, 4, 0.08, 1, 1.6}},
	{Name: "claude-3-5-sonnet", Rates: Rates{3, 15, 0.3, 3.75, 6}},
	{Name: "claude-3-7-sonnet", Rates: Rates{3, 15, 0.3, 3.75, 6}},
	{Name: "claude-fable-5-1", Rates: Rates{10, 50, 0.25, 12.5, 20}},
	{Name: "claude-fable-5-2", Rates: Rates{8, 40, 0.2, 10, 16}, FastFactor: 2},
	{Name: "claude-fable-5", Rates: Rates{10, 50, 1, 12.5, 20}},
	{Name: "claude-haiku-4-5", Rates: Rates{1, 5, 0.1, 1.25, 2}},
	{Name: "claude-haiku-5-5", Rates: Rates{0.1, 0.5, 0.01, 0.125, 0.2}, longPrompt: &longPromptTier{100_000, Rates{0.5, 2.5, 0.05, 0.625, 1}, false}},
	{Name: "claude-mythos-5-1", Rates: Rates{10, 50, 0.25, 12.5, 20}},
	{Name: "claude-mythos-5-2", Rates: Rates{8, 40, 0.2, 10, 16}, FastFactor: 2},
	{Name: "claude-mythos-5", Rates: Rates{10, 50, 1, 12.5, 20}},
	{Name: "claude-opus-4-1", Rates: Rates{15, 75, 1.5, 18.75, 30}},
	{Name: "claude-opus-4", Rates: Rates{15, 75, 1.5, 18.75, 30}},
	{Name: "claude-opus-4-5", Rates: Rates{5, 25, 0.5, 6.25, 10}},
	{Name: "claude-opus-4-6", Rates: Rates{5, 25, 0.5, 6.25, 10}, FastFactor: 6, longPrompt: longOpus4},
	{Name: "claude-opus-4-7", Rates: Rates{5, 25, 0.5, 6.25, 10}, FastFactor: 6},
	{Name: "claude-opus-4-8", Rates: Rates{5, 25, 0.5, 6.25, 10}, FastFactor: 2},
	{Name: "claude-opus-5-5", Rates: Rates{4, 20, 0.2, 5, 8}, FastFactor: 2},
	{Name: "claude-opus-5-6", Rates: Rates{4, 20, 0.2, 5, 8}, FastFactor: 2},
	{Name: "claude-opus-5", Rates: Rates{5, 25, 0.5, 6.25, 10}, FastFactor: 2},
	{Name: "claude-sonnet-4", Rates: Rates{3, 15, 0.3, 3.75, 6}, longPrompt: longSonnet4},
	{Name: "claude-sonnet-4-5", Rates: Rates{3, 15, 0.3, 3.75, 6}, longPrompt: longSonnet4},
	{Name: "claude-sonnet-4-6", Rates: Rates{3, 15, 0.3, 3.75, 6}, longPrompt: longSonnet4},
	{Name: "claude-sonnet-5-5", Rates: Rates{2, 10, 0.1, 2.5, 4}, former: &formerRates{"2026-10-07", Rates{2, 10, 0.2, 2.5, 4}}},
	{Name: "claude-sonnet-5-6", Rates: Rates{2, 10, 0.1, 2.5, 4}},
	{Name: "claude-sonnet-5", Rates: Rates{2, 10, 0.2, 2.5, 4}},
}
