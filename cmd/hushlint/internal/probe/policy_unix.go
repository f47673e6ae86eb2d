//go:build unix

package probe

import "path/filepath"

// devicePolicy names the place from which device management gives the client settings, if there is one. Only macOS has any.
func devicePolicy() string {
	for _, folder := range [...]string{"/Library/Managed Preferences", "/Library/Managed Preferences/*"} {
		if found, _ := filepath.Glob(folder + "/com.anthropic.claudecode.plist"); len(found) > 0 {
			return found[0]
		}
	}
	return ""
}
