package spend

import (
	"iter"
	"time"

	"hushlint/detectors/units"
	"hushlint/ingest"
	"hushlint/ingest/prices"
)

// Rebuilds are the requests that wrote their context to the cache again, since it had expired during a pause.
type Rebuilds struct {
	RebuildCost
	WithinHour RebuildCost `json:"pause_under_1h"` // a one-hour cache would have lasted
	AfterHour  RebuildCost `json:"pause_over_1h"`
}

// RebuildCost is what some rebuilds cost beyond reading the same tokens from the cache.
type RebuildCost struct {
	Count    int   `json:"count"`
	Tokens   int64 `json:"tokens"`
	ExtraUSD USD   `json:"extra_cost_usd"`
}

func (c *RebuildCost) add(tokens int64, extra USD) {
	c.Count++
	c.Tokens += tokens
	c.ExtraUSD += extra
}

// A cache is what a thread's latest request on one model left behind.
type cache struct {
	tokens   int64
	used     time.Time
	lifetime time.Duration
}

// A Rewrite is a request that wrote to the cache what its thread had cached before.
type Rewrite struct {
	ingest.Response
	Lost     int64 // tokens
	ExtraUSD USD   // beyond reading them from the cache
	Pause    time.Duration
	Expired  bool // the pause outlasted the cache; if not, the cache was missed
	Shrank   bool // the prompt was shorter than what had been cached, as after a /rewind or a clearing of old results
}

// Rewrites lists those among responses, which come session by session.
func Rewrites(responses []ingest.Response, list *prices.List) iter.Seq[Rewrite] {
	return func(yield func(Rewrite) bool) {
		for _, rewrite := range followCaches(responses, list) {
			if rewrite.Lost > 0 && !yield(rewrite) {
				return
			}
		}
	}
}

// followCaches follows each thread's cache from request to request. A response that lost nothing has the zero Rewrite.
func followCaches(responses []ingest.Response, list *prices.List) iter.Seq2[ingest.Response, Rewrite] {
	type owner struct{ agentID, model string }
	return func(yield func(ingest.Response, Rewrite) bool) {
		var (
			session *ingest.SessionInfo
			latest  owner
			current cache // the latest owner's, which most requests share
			others  = map[owner]cache{}
		)
		for _, response := range responses {
			key, tokens, now := owner{response.AgentID(), response.Model()}, response.Tokens(), response.Time()
			if response.Session() != session {
				session, current = response.Session(), cache{}
				clear(others)
			} else if key != latest {
				others[latest], current = current, others[key]
			}
			before := current
			latest, current = key, before.after(tokens, now)
			var rewrite Rewrite
			if lost := before.rewritten(tokens); lost > 0 {
				pause := now.Sub(before.used)
				rewrite = Rewrite{response, lost, extraCost(response, lost, list), pause, pause > before.lifetime, tokens.Prompt() < before.tokens*19/20}
			}
			if !yield(response, rewrite) {
				return
			}
		}
	}
}

// Rebuilds sums up the rewrites after a pause, which may have begun before the window.
func (in Scope) Rebuilds() (all Rebuilds) {
	for r := range Rewrites(in.Corpus.Responses, in.Config.PriceList) {
		if !r.Expired || !in.picks(r.Response) {
			continue
		}
		all.add(r.Lost, r.ExtraUSD)
		if r.Pause > time.Hour {
			all.AfterHour.add(r.Lost, r.ExtraUSD)
		} else {
			all.WithinHour.add(r.Lost, r.ExtraUSD)
		}
	}
	return all
}

func (c cache) after(request prices.Tokens, now time.Time) cache {
	c.tokens, c.used = request.CacheRead+request.CacheWrite, now
	if request.CacheWrite1h > 0 {
		c.lifetime = time.Hour
	} else if request.CacheWrite > 0 || c.lifetime == 0 {
		c.lifetime = 5 * time.Minute
	}
	return c
}

// rewritten is how many of the cached tokens a request wrote again.
func (c cache) rewritten(request prices.Tokens) int64 {
	const fewestCached = 1024                    // the API caches nothing shorter, so a smaller loss is a changed prompt
	compacted := request.Prompt() < c.tokens*3/4 // dropped thinking shrinks a context by less
	lost := min(c.tokens-request.CacheRead, request.CacheWrite)
	if c.used.IsZero() || compacted || lost < fewestCached {
		return 0
	}
	return lost
}

// extraCost scales what the response paid, so that its fast mode and region are taken into account.
func extraCost(response ingest.Response, lost int64, list *prices.List) USD {
	tokens := response.Tokens()
	rates, _ := list.Cost(&prices.Call{Model: response.Model(), Time: response.Time(), Tokens: prices.Tokens{
		CacheRead: tokens.CacheWrite, CacheWrite: tokens.CacheWrite, CacheWrite1h: tokens.CacheWrite1h,
	}}) // an unpriced model is named in the report
	paid := response.Cost().CacheWrite * units.Share(lost, tokens.CacheWrite)
	return USD(paid * max(1-units.Share(rates.CacheRead, rates.CacheWrite), 0))
}
