package worktree

import (
	"path/filepath"

	"hushlint/detectors/rollback"
)

// ClientBackups returns a reader of the copies that the client made for /rewind in a session.
// They lie in file-history, beside the projects folder that holds the session's transcript.
func ClientBackups(transcript, session string) func(file string) (rollback.File, bool) {
	dir := filepath.Join(filepath.Dir(transcript), "..", "..", "file-history")
	return func(file string) (rollback.File, bool) {
		backups, err := Open(dir)
		if err != nil {
			return rollback.File{}, false
		}
		defer backups.Close()
		found, err := backups.Read(session + "/" + file)
		return found.File, err == nil && found.Kind != rollback.Absent && found.Kind != rollback.Link
	}
}
