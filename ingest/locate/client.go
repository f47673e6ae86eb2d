package locate

import (
	"time"

	"hushlint/ingest"
	"hushlint/ingest/source"
	"hushlint/ingest/tail"
	"hushlint/ingest/wire"
)

// A Client is the Claude Code in use, as a transcript shows it. The zero value is unknown.
type Client struct {
	Version    wire.Version
	Transcript string
}

// Lacks reports whether the client is known to be older than a version.
func (c Client) Lacks(version wire.Version) bool { return c.Version != 0 && c.Version < version }

// SearchedDescriptionLimit is how many characters of an MCP tool's description arrive through tool search.
const SearchedDescriptionLimit = 16_384

// DescriptionLimit is how many arrive with tool search off.
func (c Client) DescriptionLimit() int {
	if c.Lacks(wire.DoublesDescriptionLimit) {
		return 2048
	}
	return 4096
}

// NewestClient finds the client that wrote the latest transcript under the roots.
func NewestClient(roots []source.Root) (client Client) {
	for _, files := range source.NewestFirst(source.Discover(roots, time.Time{}).Sources) {
		path := files.Files[0].Path
		// One that cannot be read is passed over, like one that holds only bookkeeping.
		_ = tail.LastTurn(&ingest.Live{Transcript: path}, func(s *ingest.Session, _ ingest.Turn) bool {
			client = Client{s.Version, path}
			return false
		})
		if client.Version != 0 {
			break
		}
	}
	return client
}
