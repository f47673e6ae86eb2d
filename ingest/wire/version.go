package wire

import (
	"strconv"
	"strings"
)

// A Version is a client release. Later releases compare greater; 0 is unknown.
type Version int32

const (
	minorUnit Version = 10_000
	majorUnit         = 100 * minorUnit
	v21               = 2*majorUnit + minorUnit
)

// The first release known to do each thing. A missing record proves something
// only in a client that would have written it.
const (
	HasRewind                  = 2 * majorUnit
	RecordsAttachments         = v21 + 97 // hook outcomes, @-files, nested instructions
	TakesHookArgs              = v21 + 139
	RecordsSubagentAttachments = v21 + 200
	RecordsBashFirst           = v21 + 201
	RecordsInstructions        = v21 + 268 // start-up instructions and tool descriptions
	ReadsAgentsMD              = v21 + 277
	LoadsInstructionsOnWrite   = v21 + 289
	RecordsServerFailures      = v21 + 289
	RecordsFetchRanges         = v21 + 295
	RecordsApprovals           = v21 + 295
	SupportsOnFailure          = v21 + 295
	SearchesLongDescriptions   = v21 + 295 // tool search delivers 16,384 characters of an MCP description
	DoublesDescriptionLimit    = v21 + 303
	RecordsRefusedMentions     = v21 + 332
	NewestTested               = v21 + 358
)

// ParseVersion reads "2.1.358", ignoring a suffix such as "-beta".
func ParseVersion(s string) Version {
	s, _, _ = strings.Cut(s, "-")
	major, rest, _ := strings.Cut(s, ".")
	minor, patch, _ := strings.Cut(rest, ".")
	a, errA := strconv.ParseUint(major, 10, 10)
	b, errB := strconv.ParseUint(minor, 10, 6)
	c, errC := strconv.ParseUint(patch, 10, 13)
	if errA != nil || errB != nil || errC != nil {
		return 0
	}
	return Version(a)*majorUnit + Version(b)*minorUnit + Version(c)
}

// A versionMemo holds the last version that a record gave.
type versionMemo struct {
	text   string
	parsed Version
}

func (m *versionMemo) parse(text string) Version {
	if text == "" {
		return 0
	}
	if text != m.text {
		*m = versionMemo{strings.Clone(text), ParseVersion(text)}
	}
	return m.parsed
}

func (v Version) String() string {
	if v == 0 {
		return ""
	}
	return strconv.Itoa(int(v/majorUnit)) + "." + strconv.Itoa(int(v%majorUnit/minorUnit)) + "." + strconv.Itoa(int(v%minorUnit))
}
