//go:build unix

package probe

import (
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// startFamily starts a program, and returns a function that ends it with all that it has started.
func startFamily(cmd *exec.Cmd) (end func(), err error) {
	adoptOrphans()
	strangers := children()[os.Getpid()] // a shell can leave some, as for >(tee log)
	// In a session of its own, nothing in the family can take over the terminal.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return func() {
		// Hooks leave the client's process group, so they are found by descent, while their parent still lives.
		family := living(nil, strangers)
		// The client gets no chance to run its SessionEnd hooks. The others get a moment to tidy up.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // it may have ended by itself
		for _, signal := range [...]syscall.Signal{syscall.SIGTERM, syscall.SIGKILL, syscall.SIGKILL} {
			for _, pid := range family {
				_ = syscall.Kill(pid, signal)
			}
			for deadline := time.Now().Add(time.Second / 2); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
				if family = living(family, strangers); len(family) == 0 {
					return
				}
			}
		}
	}, nil
}

// living lists those of the known processes that still run, this process's own children, and the descendants of both.
func living(known, strangers []int) (family []int) {
	tree := children()
	for parent, pids := range tree {
		for _, pid := range pids {
			if slices.Contains(known, pid) || parent == os.Getpid() && !slices.Contains(strangers, pid) {
				family = append(family, pid)
			}
		}
	}
	for i := 0; i < len(family); i++ {
		for _, pid := range tree[family[i]] {
			if !slices.Contains(family, pid) {
				family = append(family, pid)
			}
		}
	}
	return family
}
