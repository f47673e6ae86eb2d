#!/bin/sh
# The plugin holds no binary. Without one it says so, and lets the turn end.
if command -v hushlint >/dev/null 2>&1; then
	exec hushlint hook stop
fi
echo '{"systemMessage": "This turn was not checked, because hushlint is not on PATH. In a clone of hushlint, run `go install ./cmd/hushlint` and add ~/go/bin to PATH."}'
