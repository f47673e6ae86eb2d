package settings

import "strings"

// Tools lists the names of the client's own tools.
func Tools() []string { return strings.Fields(string(tools)) }
