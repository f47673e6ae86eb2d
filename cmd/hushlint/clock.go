package main

import (
	"os"
	"strconv"
	"time"
)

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
