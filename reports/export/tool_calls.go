package export

import (
	"hash/maphash"
	"slices"
	"sync"
	"time"
	"unique"

	"github.com/apache/arrow/go/v17/arrow"

	"hushlint/detectors/redact"
	"hushlint/ingest"
	"hushlint/ingest/wire"
	"hushlint/reports"
)

// A CallLog keeps a little of every tool call until the scan ends, when it is known which session owns it.
type CallLog struct {
	policy redact.Policy
	seed   maphash.Seed

	mu    sync.Mutex
	calls map[*ingest.SessionInfo][]call
}

// A call is kept small, since there may be millions.
type call struct {
	key            uint64 // equal for a fork's copy
	id             string
	subject        redact.Text
	site           unique.Handle[callSite]
	unixMilli      int64
	durationMS     int64 // negative if unknown
	line, changes  int32
	outcome        wire.Outcome
	deniedBy       wire.Denier
	cut, askedUser bool
}

// A callSite is what many calls have in common.
type callSite struct{ file, agentID, tool string }

// NewCallLog returns an empty log.
func NewCallLog(policy redact.Policy) *CallLog {
	return &CallLog{policy: policy, seed: maphash.MakeSeed(), calls: map[*ingest.SessionInfo][]call{}}
}

// Visit notes one session's calls. It is safe for concurrent use, as [ingest.Scan] needs.
func (l *CallLog) Visit(session *ingest.Session) {
	calls := make([]call, 0, session.Calls().Len())
	for c := range session.Calls().All() {
		calls = append(calls, l.note(c))
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls[session.SessionInfo] = calls
}

func (l *CallLog) note(c ingest.Call) call {
	at := c.Position()
	noted := call{
		key:       maphash.Comparable(l.seed, [...]string{at.UUID, c.ID()}),
		id:        c.ID(),
		subject:   l.policy.Quote(c.Subject(), excerptRunes).Clone(),
		site:      unique.Make(callSite{at.File, at.AgentID, c.Tool()}),
		unixMilli: at.Time.UnixMilli(), durationMS: -1,
		line: int32(at.Line), changes: int32(c.Changes().Len()), outcome: c.Outcome(),
	}
	_, noted.cut = c.Cut()
	if result, ok := c.Result(); ok {
		noted.askedUser, noted.deniedBy = result.Has(wire.ApprovedOnce), result.DeniedBy()
		if !at.Time.IsZero() {
			noted.durationMS = result.Time().UnixMilli() - noted.unixMilli
		}
	}
	return noted
}

func (c *call) time() time.Time { return time.UnixMilli(c.unixMilli) }

type callRow struct {
	*call
	session *ingest.SessionInfo
}

// Table is the table of the calls that the filter picks, each once.
func (l *CallLog) Table(in *reports.Input) *Table {
	return newTable(in, callColumns(), func(yield func(callRow) bool) {
		seen := map[uint64]bool{}
		for _, session := range in.Corpus.Sessions { // an original comes before its forks
			calls, picked := l.calls[session], in.Filter.PicksSession(session)
			for i := range calls {
				c := &calls[i]
				if seen[c.key] {
					continue
				}
				seen[c.key] = true
				if picked && in.Filter.PicksTime(c.time()) && !yield(callRow{c, session}) {
					return
				}
			}
		}
	}, func(c callRow) callRow { return c })
}

func callColumns() []column[callRow] {
	type row = callRow
	return slices.Concat(
		eventTime("When the call was written.", (*row).time),
		threadColumns(func(c *row) (*ingest.SessionInfo, string) { return c.session, c.site.Value().agentID }),
		[]column[row]{
			name("tool", "The tool's name.", func(c *row) string { return c.site.Value().tool }),
			text("subject", "The command, path, pattern, URL or subagent type; empty for other tools.", func(c *row) redact.Text { return c.subject }),
			text("outcome", "`ok`; `failed` (it ran); `error` (it may not have); `denied`; `interrupted`; or `no result`.",
				func(c *row) redact.Text { return redact.Word(c.outcome) }),
			nullable("duration_ms", "From the call's record to its result's, with any wait for approval.", arrow.PrimitiveTypes.Int64,
				func(c *row) (int64, bool) { return c.durationMS, c.durationMS >= 0 }),
			integer("files_changed", "Files that it is known to have changed; a command that hides its targets counts one.",
				func(c *row) int { return int(c.changes) }),
			boolean("output_cut", "The model received only part of the output.", func(c *row) bool { return c.cut }),
			boolean("approved_once", "A person answered a permission prompt for it. Recorded since client "+wire.RecordsApprovals.String()+".",
				func(c *row) bool { return c.askedUser }),
			name("tool_use_id", "The API's id for the call.", func(c *row) string { return c.id }),
			name("file", aboutFile, func(c *row) string { return c.site.Value().file }),
			integer("line", aboutLine, func(c *row) int { return int(c.line) }),
			text("denied_by", "For a denied call: `person`, `rule`, `hook`, `auto mode`, or `nobody to ask` in an unattended run; empty if the transcript does not say.",
				func(c *row) redact.Text { return redact.Word(c.deniedBy) }),
		},
	)
}
