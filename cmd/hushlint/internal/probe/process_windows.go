package probe

import (
	"errors"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// startFamily starts a program, and returns a function that ends it with all that it has started.
func startFamily(cmd *exec.Cmd) (end func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	// In a group of its own the client gets no Ctrl-C, on which it would run its SessionEnd hooks.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, windows.CloseHandle(job))
	}
	end = func() {
		_ = windows.TerminateJobObject(job, 1) // it may have ended by itself
		_ = windows.CloseHandle(job)
		time.Sleep(time.Second / 5) // the processes end a moment later, and until then their files cannot be removed
	}
	var unassigned error
	err = cmd.Process.WithHandle(func(process uintptr) {
		unassigned = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	if err = errors.Join(err, unassigned); err != nil {
		return nil, errors.Join(err, cmd.Process.Kill(), windows.CloseHandle(job))
	}
	return end, nil
}
