package probe

import (
	"errors"

	"golang.org/x/sys/windows/registry"
)

// devicePolicy names the place from which device management gives the client settings, if there is one.
func devicePolicy() string {
	const path = `SOFTWARE\Policies\ClaudeCode`
	for name, root := range map[string]registry.Key{"HKLM": registry.LOCAL_MACHINE, "HKCU": registry.CURRENT_USER} {
		key, err := registry.OpenKey(root, path, registry.QUERY_VALUE)
		if err == nil {
			key.Close()
		}
		if !errors.Is(err, registry.ErrNotExist) {
			return name + `\` + path
		}
	}
	return ""
}
