package export

import "hushlint/detectors/spend"

// spendColumns are the tokens and dollars of one response or of many.
func spendColumns[Row any](of func(*Row) *spend.Figures) []column[Row] {
	return []column[Row]{
		integer("input_tokens", "Prompt tokens that did not touch the cache.", func(r *Row) int64 { return of(r).InputTokens }),
		integer("output_tokens", "Tokens that the model wrote, thinking included.", func(r *Row) int64 { return of(r).OutputTokens }),
		integer("cache_write_tokens", "Prompt tokens written to the cache.", func(r *Row) int64 { return of(r).CacheWriteTokens }),
		integer("cache_read_tokens", "Prompt tokens read from the cache.", func(r *Row) int64 { return of(r).CacheReadTokens }),
		integer("total_tokens", "The four kinds together.", func(r *Row) int64 { return of(r).TotalTokens }),
		integer("unpriced_tokens", "Tokens of models with no known price, which the dollars leave out.", func(r *Row) int64 { return of(r).UnpricedTokens }),
		integer("web_searches", "Searches that the API ran.", func(r *Row) int64 { return of(r).WebSearches }),
		decimal("input_cost_usd", "Dollars for input.", func(r *Row) spend.USD { return of(r).InputCostUSD }),
		decimal("output_cost_usd", "Dollars for output.", func(r *Row) spend.USD { return of(r).OutputCostUSD }),
		decimal("cache_write_cost_usd", "Dollars for cache writes.", func(r *Row) spend.USD { return of(r).CacheWriteCostUSD }),
		decimal("cache_read_cost_usd", "Dollars for cache reads.", func(r *Row) spend.USD { return of(r).CacheReadCostUSD }),
		decimal("web_search_cost_usd", "Dollars for web searches.", func(r *Row) spend.USD { return of(r).WebSearchCostUSD }),
		decimal("cost_usd", "The five together, at list price unless the configuration sets another.", func(r *Row) spend.USD { return of(r).CostUSD }),
	}
}

// totalColumns are the figures of a group of responses.
func totalColumns[Row any](of func(*Row) *spend.Figures) []column[Row] {
	return append(
		append([]column[Row]{integer("responses", "API responses, each counted once.", func(r *Row) int { return of(r).Responses })}, spendColumns(of)...),
		decimal("cache_read_token_share", "Cache reads as a share of all tokens, from 0 to 1.", func(r *Row) float64 { return of(r).CacheReadTokenShare }),
		decimal("cache_read_cost_share", "Cache reads as a share of the dollars, from 0 to 1.", func(r *Row) float64 { return of(r).CacheReadCostShare }),
	)
}

// placeholderColumns say how far a group's output tokens can be trusted.
func placeholderColumns[Row any](of func(*Row) *spend.Figures) []column[Row] {
	return []column[Row]{
		integer("placeholder_responses", "Responses whose output count is incomplete, so that the cost is too low.",
			func(r *Row) int { return of(r).PlaceholderResponses }),
		decimal("placeholder_share", "Those as a share of all responses, from 0 to 1.", func(r *Row) float64 { return of(r).PlaceholderShare }),
	}
}

func turnCount[Row any](of func(*Row) *spend.Figures) column[Row] {
	return integer("turns", "Turns of the main thread in which the model answered.", func(r *Row) int { return of(r).Turns })
}
