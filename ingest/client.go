package ingest

import (
	"time"
)

// A Client is the Claude Code in use, as a transcript shows it. The zero value is unknown.
type Client struct {
	Version    Version
	Transcript string
}

// Lacks reports whether the client is known to be older than a version.
func (c Client) Lacks(version Version) bool { return c.Version != 0 && c.Version < version }

// SearchedDescriptionLimit is how many characters of an MCP tool's description arrive through tool search.
const SearchedDescriptionLimit = 16_384

// DescriptionLimit is how many arrive with tool search off.
func (c Client) DescriptionLimit() int {
	if c.Lacks(DoublesDescriptionLimit) {
		return 2048
	}
	return 4096
}

// NewestClient finds the client that wrote the latest transcript under the roots.
func NewestClient(roots []Root) (client Client) {
	for _, source := range NewestFirst(Discover(roots, time.Time{}).Sources) {
		path := source.Files[0].Path
		// One that cannot be read is passed over, like one that holds only bookkeeping.
		_ = ScanLastTurn(&Live{Transcript: path}, func(s *Session, _ Turn) bool {
			client = Client{s.Version, path}
			return false
		})
		if client.Version != 0 {
			break
		}
	}
	return client
}
