package main

import (
	"errors"
	"sync"

	"hushlint/cmd/hushlint/internal/cache"
	"hushlint/detectors"
	"hushlint/detectors/wording"
	"hushlint/ingest"
	"hushlint/ingest/source"
)

// scan reads the sessions that the filter picks. It fails only if there is nothing to report on.
func (r *reading) scan(visit func(*ingest.Session)) error {
	return r.scanSources(r.Opened.Sources(r.Listing), visit)
}

func (r *reading) scanSources(sources []*source.Session, visit func(*ingest.Session)) error {
	return r.merge(r.read(sources, visit))
}

// scanUsage is scan for a command that needs only what is kept of each session and response.
func (r *reading) scanUsage() error {
	r.need = ingest.UsageOnly
	return r.scanChanged(nil)
}

// scanChanged is scan for an audit, or with nil for none. It reads only what the cache lacks.
func (r *reading) scanChanged(audit *detectors.Audit) error {
	if audit != nil {
		go wording.Prepare()
	}
	results := r.openCache(audit)
	visit := func(session *ingest.Session) {
		session.Title = string(r.Policy.Quote(session.Title, maxTitle))
		if audit != nil {
			audit.Visit(session)
		}
	}
	var (
		held, missing = results.Part(r.Opened.Sources(r.Listing))
		kept          []cache.Entry
		lost          []*source.Session
		loading       sync.WaitGroup
	)
	loading.Go(func() { kept, lost = results.Load(held) })
	shares := r.read(missing, visit)
	loading.Wait()
	shares = append(shares, r.read(lost, visit)...)
	fresh := make([]cache.Entry, len(shares))
	for i, share := range shares {
		if fresh[i].Share = share; audit != nil && len(share.Sessions) > 0 {
			fresh[i].Checked = audit.Checked(share.Sessions[0])
		}
	}
	for _, entry := range kept {
		if shares = append(shares, entry.Share); entry.Checked != nil {
			audit.Add(entry.Sessions[0], entry.Checked)
		}
	}
	err := r.merge(shares)
	r.app.background.Go(func() { results.Save(fresh) })
	return err
}

// maxTitle is the most of a title that any report shows. No more is kept, since it may be the start of a prompt.
const maxTitle = 200

func (r *reading) openCache(audit *detectors.Audit) *cache.Cache {
	if r.noCache {
		return nil
	}
	settings := cache.Settings{Need: r.need, Policy: r.Policy, Config: r.config}
	if audit != nil {
		settings.Detectors = detectorNames(audit.Detectors())
	}
	return cache.Open(settings, r.Listing)
}

func (r *reading) read(sources []*source.Session, visit func(*ingest.Session)) []*ingest.Share {
	advance, done := r.app.progress(sources)
	defer done()
	return ingest.ReadShares(sources, ingest.Options{Prices: r.config.PriceList, Progress: advance, Need: r.need}, visit)
}

func (r *reading) merge(shares []*ingest.Share) error {
	r.Corpus = ingest.MergeShares(shares)
	r.Corpus.NameProjects(r.config.Projects.NameOf)
	r.warnOfDamage()
	if len(r.Corpus.Sessions) > 0 || len(shares) < len(r.Listing.Sources) {
		return nil
	}
	return errors.Join(r.explainEmpty(), r.finish())
}
