package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// MainFile finds the main transcript of the session that a subagent's file or a
// saved output belongs to. It returns path if that is the main one, or the only one left.
func MainFile(path string) string {
	own, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	switch i := strings.LastIndex(own, subagentFolder); {
	case i >= 0:
		own = own[:i]
	case filepath.Base(filepath.Dir(own)) == SavedOutputFolder:
		own = filepath.Dir(filepath.Dir(own))
	case strings.HasPrefix(filepath.Base(own), agentPrefix):
		own = filepath.Join(filepath.Dir(own), filepath.Base(peekSessionID(path)))
	default:
		return path
	}
	entries, _ := os.ReadDir(filepath.Dir(own)) // the file itself may still be readable
	for _, entry := range entries {
		if name := entry.Name(); IsTranscriptName(name) && stem(name) == filepath.Base(own) {
			return filepath.Join(filepath.Dir(own), name)
		}
	}
	return path
}

// IDInPath is the session's id that a path holds, if it holds one. The path may be from another system.
func IDInPath(path string) string {
	for _, name := range slices.Backward(strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })) {
		if isUUID(stem(name)) {
			return stem(name)
		}
	}
	return ""
}
