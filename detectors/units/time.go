package units

import "time"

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
func (t Time) Minute(zone *time.Location) string {
	if t.IsZero() {
		return "unknown"
	}
	return t.In(zone).Format("2006-01-02 15:04")
}

// Day is the date in a zone.
func (t Time) Day(zone *time.Location) string {
	if t.IsZero() {
		return "unknown"
	}
	return t.In(zone).Format(time.DateOnly)
}
