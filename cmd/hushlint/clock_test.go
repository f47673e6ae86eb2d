package main

import (
	"os"
	"strconv"
	"time"
)

// The clock stands still during the tests, so that two reports can be compared.
func init() {
	if os.Getenv("SOURCE_DATE_EPOCH") == "" {
		os.Setenv("SOURCE_DATE_EPOCH", strconv.FormatInt(time.Now().Unix(), 10))
	}
}
