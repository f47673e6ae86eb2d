package detectors

import (
	"strings"

	"hushlint/detectors/redact"
	"hushlint/detectors/units"
	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/wire"
)

var webFetchPartial = &Detector{
	Name:     "webfetch-partial",
	Severity: Medium,
	Title:    "part of a web page was never read",
	Signal: "WebFetch reads 100,000 characters in each call, and a thread's calls for one URL together left part of the page unread. It also " +
		"fires for HTML past 1 MiB, which the client drops without a note. The finding is high if the turn's reply then says that " +
		"something is absent.",
	Blind: "Clients record the cut only since 2.1.295. On older ones, a download of over 100,000 bytes is only a hint, since much of it may " +
		"be markup. The transcript holds a summary and not the page, so hushlint cannot tell what the summary left out.",
	Fix:  "Ask for the rest with WebFetch's offset, or download and search the page.",
	Sees: fetchesAreRecorded,
	Run:  findPartialPages,
}

// A page is what one thread read of one URL.
type page struct {
	url      string
	firstCut ingest.Cut
	cut      bool
	last     ingest.Call
	read     []extent
}

func findPartialPages(p *Pass) {
	claims := absenceClaims{}
	for _, thread := range p.Session.Threads {
		if thread.Cuts().Len() == 0 {
			continue
		}
		for _, page := range pagesOf(thread) {
			if page.cut {
				reportPage(p, page, claims)
			}
		}
	}
}

func pagesOf(thread *ingest.Thread) []*page {
	var pages []*page
	byURL := map[string]*page{}
	for call := range thread.Calls().All() {
		if call.Kind() != wire.FetchTool || call.Outcome() != wire.Succeeded {
			continue
		}
		url, _, _ := strings.Cut(call.Subject(), "#")
		pg := byURL[url]
		if pg == nil {
			pg = &page{url: url}
			byURL[url], pages = pg, append(pages, pg)
		}
		read := extent{call.Offset(), ingest.ToEnd}
		if cut, ok := call.Cut(); ok && (cut.Kind() == wire.CutPage || cut.Kind() == wire.LargeDownload) {
			read.to = cut.Arrived()
			if !pg.cut {
				pg.firstCut, pg.cut = cut, true
			}
		}
		pg.read, pg.last = append(pg.read, read), call
	}
	return pages
}

func reportPage(p *Pass, pg *page, claims absenceClaims) {
	total := pg.firstCut.Total()
	missing, size := gaps(pg.read, total)
	if size == 0 {
		return
	}
	f := Finding{Subject: pg.url, Message: redact.Sprintf("%s of the page's %s characters were never read, from %s on",
		units.Number(size), units.Number(total), units.Number(missing[0].from))}
	switch {
	case pg.firstCut.Kind() != wire.LargeDownload:
	case pg.firstCut.Version() >= wire.RecordsFetchRanges:
		f.Confidence = Likely
		f.Message = redact.Sprintf("the download was %s bytes, and the client drops HTML past 1 MiB without saying so", units.Number(total))
		f.Fix = "Download the page and search the file. WebFetch's offset does not reach the rest."
	default:
		f.Confidence = Possible
		f.Message = redact.Sprintf("the download was %s bytes, and this client reads 100,000 characters without saying so", units.Number(total))
		f.Fix = redact.Sprintf("Update to Claude Code %s or later, which tells the model how to read on.", redact.Word(wire.RecordsFetchRanges))
	}
	if claim := claims.in(pg.last.Turn()); claim != "" {
		f.Severity, f.Evidence = High, claim
		f.Message += "; the reply then says something is absent"
	}
	p.Report(pg.firstCut.Record, f)
}

// absenceClaims reads a turn's reply once, however many pages the turn fetched.
type absenceClaims map[ingest.Turn]string

func (c absenceClaims) in(turn ingest.Turn) string {
	if _, read := c[turn]; !read {
		c[turn] = ""
		if reply, ok := turn.FinalReply(); ok {
			c[turn], _ = wording.ClaimsAbsence(reply.Text())
		}
	}
	return c[turn]
}

// fetchesAreRecorded reports whether the client said how much it read of each page. That is also true of a session that fetched nothing.
func fetchesAreRecorded(session *ingest.Session) bool {
	for call := range session.Calls().All() {
		if call.Kind() == wire.FetchTool && call.Version() < wire.RecordsFetchRanges {
			return false
		}
	}
	return true
}
