//go:build unix && !linux

package probe

import (
	"fmt"
	"os/exec"
	"strings"
)

// adoptOrphans does nothing, since macOS has no way to.
func adoptOrphans() {}

// children lists the running processes by parent.
func children() map[int][]int {
	tree := map[int][]int{}
	ps := exec.Command("/bin/ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "stat=")
	table, _ := ps.Output() // without it, the client's process group is still ended
	for line := range strings.Lines(string(table)) {
		var pid, parent int
		var state string
		if _, err := fmt.Sscan(line, &pid, &parent, &state); err == nil && state[0] != 'Z' && pid != ps.Process.Pid {
			tree[parent] = append(tree[parent], pid)
		}
	}
	return tree
}
