package ingest

// DamageCause says what was wrong with a line. Later causes are worse.
type DamageCause uint8

// The causes of damage.
const (
	Recovered DamageCause = iota + 1
	Shortened
	RecordLost
	LineTooLong
	NotJSON
)

func (c DamageCause) String() string {
	return [...]string{
		Recovered:   "glued or padded records, all recovered",
		Shortened:   "a line over 64 MB was read with each of its texts cut to 1 MB",
		RecordLost:  "a broken record was lost; whole ones beside it were read",
		LineTooLong: "a line over 64 MB was skipped",
		NotJSON:     "the file holds no JSON lines",
	}[c]
}

// Damage sums up the bad lines of one file.
type Damage struct {
	File  string
	Lines int
	Cause DamageCause // the worst one
	At    []int       // the first few line numbers
}

// maxDamageListed keeps a file of garbage from filling the report.
const maxDamageListed = 20

func (d *Damage) add(line int32, cause DamageCause) {
	d.Lines++
	d.Cause = max(d.Cause, cause)
	if len(d.At) < maxDamageListed {
		d.At = append(d.At, int(line))
	}
}
