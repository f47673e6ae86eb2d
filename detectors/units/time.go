package units

import (
	"time"

	"hushlint/detectors/redact"
)

// A Time is written in UTC to the second, or as null if it is unknown.
type Time struct{ time.Time }

// MarshalJSON implements json.Marshaler.
func (t Time) MarshalJSON() ([]byte, error) {
	if t.IsZero() {
		return []byte("null"), nil
	}
	return append(t.UTC().AppendFormat([]byte(`"`), time.RFC3339), '"'), nil
}

// Minute shows the time to a person in their zone.
func (t Time) Minute(zone *time.Location) redact.Text { return t.show(zone, "2006-01-02 15:04") }

// Day is the date in a zone.
func (t Time) Day(zone *time.Location) redact.Text { return t.show(zone, time.DateOnly) }

func (t Time) show(zone *time.Location, layout string) redact.Text {
	if t.IsZero() {
		return "unknown"
	}
	return Date(t.In(zone), layout)
}

// Date formats a time in any layout.
func Date(t time.Time, layout string) redact.Text { return redact.Text(t.Format(layout)) }
