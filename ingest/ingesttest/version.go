package ingesttest

import "fmt"

// A release is a client version as one comparable number.
type release int

// The first release known to write each record or field.
const (
	subagentFolders   release = 2_001_000
	progressRecords   release = 2_001_012
	savedOutputs      release = 2_001_050
	agentToolName     release = 2_001_063
	noProgressRecords release = 2_001_082
	attachments       release = 2_001_097
	agentMetadata     release = 2_001_100
	detailedResults   release = 2_001_200 // timedOut, resolvedModel, toolDenialKind, subagent attachments, paged Read
	steerRecords      release = 2_001_250 // also file-history-delta and read_truncation_notice
	steerWording      release = 2_001_261
	sessionSnapshots  release = 2_001_268 // instructions, prompt_snapshot, session_context, environment
	editDiffs         release = 2_001_269
	decisions         release = 2_001_295 // also the WebFetch note and the notice for mentions over 256 KB
	requestRecords    release = 2_001_303
	mentionNotices    release = 2_001_332
)

func parseRelease(version string) release {
	var major, minor, patch release
	if _, err := fmt.Sscanf(version, "%d.%d.%d", &major, &minor, &patch); err != nil {
		panic(fmt.Sprintf("ingesttest: version %q is not like 2.1.358", version))
	}
	return major*1_000_000 + minor*1000 + patch
}

// has reports whether the session's client is at least the given release.
func (t *Thread) has(r release) bool { return t.session.release >= r }

func (t *Thread) writesProgress() bool { return t.has(progressRecords) && !t.has(noProgressRecords) }
