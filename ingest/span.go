package ingest

import (
	"iter"
	"slices"

	"hushlint/ingest/table"
)

// A Span is a run of records: a session, a thread, a turn or part of one.
// Its methods list the facts of those records in order.
type Span struct {
	b        *batch
	from, to int32
}

// Holds reports whether a record of the same session is in the span.
func (s Span) Holds(r Record) bool { return s.from <= r.index && r.index < s.to }

// Messages lists what was said, and how turns ended.
func (s Span) Messages() Rows[Message] { return rowsOf[Message](s, s.b.messages.record) }

// Calls lists the tool calls.
func (s Span) Calls() Rows[Call] { return rowsOf[Call](s, s.b.calls.record) }

// Changes lists the files that calls changed, by any route.
func (s Span) Changes() Rows[Change] { return rowsOf[Change](s, s.b.changes.record) }

// Reads lists the files that calls read or searched.
func (s Span) Reads() Rows[Read] { return rowsOf[Read](s, s.b.reads.record) }

// Cuts lists the outputs that reached the model only in part.
func (s Span) Cuts() Rows[Cut] { return rowsOf[Cut](s, s.b.cuts.record) }

// Hooks lists the hook runs that left a record.
func (s Span) Hooks() Rows[Hook] { return rowsOf[Hook](s, s.b.hooks.record) }

// Deliveries lists what the client gave the model, or failed to, besides messages.
func (s Span) Deliveries() Rows[Delivery] { return rowsOf[Delivery](s, s.b.deliveries.record) }

// Backups lists the files that the client backed up for /rewind.
func (s Span) Backups() Rows[Backup] {
	return rowsOf[Backup](s, s.b.backups.record)
}

// Tasks lists the changes to the model's task list.
func (s Span) Tasks() Rows[Task] { return rowsOf[Task](s, s.b.tasks.record) }

// Jobs lists the starts and ends of background commands and subagents.
func (s Span) Jobs() Rows[Job] { return rowsOf[Job](s, s.b.jobs.record) }

// view is any typed view of one fact.
type view interface{ ~struct{ fact } }

// Rows is a range of facts of one kind.
type Rows[T view] struct {
	b        *batch
	records  *table.Numbers[int32] // of each fact
	from, to int32
}

func rowsOf[T view](s Span, records *table.Numbers[int32]) Rows[T] {
	from, _ := slices.BinarySearch(records.Values(), s.from)
	count, _ := slices.BinarySearch(records.Values()[from:], s.to)
	return Rows[T]{s.b, records, int32(from), int32(from + count)}
}

// Len is the number of facts.
func (r Rows[T]) Len() int { return int(r.to - r.from) }

// At is the fact at index i, from 0.
func (r Rows[T]) At(i int) T {
	at, _ := follow[T](r.b, r.records, r.from+int32(i))
	return at
}

// All yields the facts in order.
func (r Rows[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := range r.Len() {
			if !yield(r.At(i)) {
				return
			}
		}
	}
}

// Backward yields the facts from the last to the first.
func (r Rows[T]) Backward() iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := r.Len() - 1; i >= 0; i-- {
			if !yield(r.At(i)) {
				return
			}
		}
	}
}

// follow returns the fact that a linking cell points at, if any.
func follow[T view](b *batch, records *table.Numbers[int32], row int32) (T, bool) {
	if row == noRow {
		return T{}, false
	}
	return T{fact{Record{b, records.At(row)}, row}}, true
}
