package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"hushlint/detectors/config"
	"hushlint/ingest"
)

// filterFlags pick the sessions and events to report.
type filterFlags struct {
	since, until, zone string
	filter             ingest.Filter
}

func (f *filterFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.since, "since", "", "only events from this `time`: 24h, 7d, 2026-12, 2026-12-01 or 2026-12-01T09:00")
	flags.StringVar(&f.until, "until", "", "only events before this `time`; a day or a month is included whole")
	flags.StringVar(&f.zone, "tz", "", "time `zone` of dates, such as Asia/Tokyo (default local)")
	flags.StringVar(&f.filter.Project, "project", "", "only projects whose path has this `text`, or that have this name")
	flags.StringVar(&f.filter.Person, "person", "", "only the person of this `name`")
	flags.StringVar(&f.filter.Session, "session", "", "only sessions whose id has this `prefix`")
}

func (f *filterFlags) parse(now time.Time) (filter ingest.Filter, zone *time.Location, err error) {
	filter, zone = f.filter, time.Local
	if f.zone != "" {
		if zone, err = time.LoadLocation(f.zone); err != nil {
			return filter, nil, fmt.Errorf("--tz %q is not a time zone; use a name such as UTC or Asia/Tokyo", f.zone)
		}
	}
	if filter.Since, _, err = parseTime(f.since, now.In(zone)); err != nil {
		return filter, nil, fmt.Errorf("--since: %w", err)
	}
	if _, filter.Until, err = parseTime(f.until, now.In(zone)); err != nil {
		return filter, nil, fmt.Errorf("--until: %w", err)
	}
	if !filter.Until.IsZero() && !filter.Since.Before(filter.Until) {
		return filter, nil, fmt.Errorf("--since %s is not before --until %s", f.since, f.until)
	}
	return filter, zone, nil
}

// withNames lets --project take the names that the configuration gives to projects.
func withNames(filter ingest.Filter, config *config.Config) ingest.Filter {
	if filter.Project != "" {
		filter.Names = &config.Projects // a pointer, so that filters can be compared
	}
	return filter
}

// clock is the time of this run. SOURCE_DATE_EPOCH sets it, so that two runs can give the same bytes.
func clock() (time.Time, error) {
	text := os.Getenv("SOURCE_DATE_EPOCH")
	if text == "" {
		return time.Now(), nil
	}
	const bits = 36 // until the year 4147, which refuses milliseconds
	seconds, err := strconv.ParseUint(text, 10, bits)
	if err != nil {
		return time.Time{}, failf(exitUsage, "SOURCE_DATE_EPOCH=%s is not a time; give seconds since 1970, as `date +%%s` prints them", text)
	}
	return time.Unix(int64(seconds), 0), nil
}

const minuteLayout = "2006-01-02T15:04Z07:00"

// parseTime reads a moment, or a day or a month, which has a start and an end.
func parseTime(text string, now time.Time) (start, end time.Time, err error) {
	switch text {
	case "":
		return start, end, nil
	case "today":
		text = now.Format(time.DateOnly)
	case "yesterday":
		text = now.AddDate(0, 0, -1).Format(time.DateOnly)
	}
	if day, err := time.ParseInLocation(time.DateOnly, text, now.Location()); err == nil {
		return day, day.AddDate(0, 0, 1), nil
	}
	if month, err := time.ParseInLocation("2006-01", text, now.Location()); err == nil {
		return month, month.AddDate(0, 1, 0), nil
	}
	for _, layout := range []string{time.RFC3339, minuteLayout, "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if moment, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), now.Location()); err == nil {
			return moment, moment, nil
		}
	}
	if age, ok := parseAge(text); ok {
		return now.Add(-age), now.Add(-age), nil
	}
	return start, end, fmt.Errorf("%q is not a time; use 24h, 7d, 2w, today, 2026-12, 2026-12-01 or 2026-12-01T09:00", text)
}

func parseAge(text string) (time.Duration, bool) {
	const day = 24 * time.Hour
	for suffix, unit := range map[string]time.Duration{"d": day, "w": 7 * day} {
		if digits, ok := strings.CutSuffix(text, suffix); ok {
			n, err := strconv.ParseUint(digits, 10, 13)
			return time.Duration(n) * unit, err == nil
		}
	}
	age, err := time.ParseDuration(text)
	return age, err == nil && age > 0
}
