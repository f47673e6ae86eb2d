// Package substr looks for any of several parts in a text.
package substr

import "strings"

// Any reports whether text holds any of the parts.
func Any(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}

// AnyPrefix reports whether text begins with any of the prefixes.
func AnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
