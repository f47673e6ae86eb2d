package html

import (
	"cmp"
	_ "embed"
	"io"
	"slices"
	"time"

	"hushlint/reports"
)

var (
	//go:embed audit.html
	auditSource string
	//go:embed costs.html
	costsSource string
)

// leadingCauses is as many as a reader takes in, unless more are high.
const leadingCauses = 4

// An auditPage is what the template shows.
type auditPage struct {
	*reports.Audit
	Zone     *time.Location
	ZoneName string

	// OnlyNew says that the counts of findings leave out what a baseline knows.
	OnlyNew bool

	First, Earlier deck
	PerPeriod      chart
	Matrix         matrix
	Costs          costs
	Team           []*reports.Person // dearest first
	List           list
	assets
}

// WriteAudit writes the page of `hushlint audit`.
func WriteAudit(w io.Writer, in *reports.Input, audit *reports.Audit) error {
	d := newDescriber(in, slices.Concat(audit.New, audit.Before))
	t := newTimeline(audit.Intake.First.Time, audit.Intake.Last.Time, in.Zone)
	causes, earlier := audit.New.Causes(), audit.Before.Causes()
	leading, _ := audit.New.Leading(leadingCauses)
	return render(w, auditSource+costsSource, auditPage{
		Audit: audit, Zone: in.Zone, ZoneName: zoneName(in.Zone, cmp.Or(audit.Intake.Last.Time, in.Now)),
		OnlyNew: audit.Hidden.Known > 0,
		First:   d.deck(leading, len(causes)), Earlier: d.deck(earlier, len(earlier)),
		PerPeriod: findingsChart(t, in, audit), Matrix: newMatrix(audit, d.projects), Costs: newCosts(t, in, audit),
		Team:   slices.SortedStableFunc(slices.Values(audit.People), func(a, b *reports.Person) int { return cmp.Compare(b.CostUSD, a.CostUSD) }),
		List:   d.list(slices.Concat(causes, earlier)),
		assets: newAssets(),
	})
}

// zoneName does not say "Local", which tells a reader elsewhere nothing.
func zoneName(zone *time.Location, at time.Time) string {
	if zone != time.Local {
		return zone.String()
	}
	return at.In(zone).Format("MST")
}
