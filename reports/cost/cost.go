// Package cost is the report of `hushlint cost`: what the sessions spent, grouped
// by one or two dimensions, and where a different habit would have spent less.
package cost

import (
	"slices"
	"sync"

	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/reports"
)

// A Report says what the responses in the window cost.
type Report struct {
	Schema       int                `json:"schema"`
	Intake       reports.Intake     `json:"scan"`
	Savings      spend.Savings      `json:"savings"`
	By           redact.Text        `json:"by"`
	Groups       []*spend.Group     `json:"groups"`
	Usage        spend.Usage        `json:"usage"`
	Months       []spend.Month      `json:"months"`
	Rereading    spend.Rereading    `json:"rereading"`
	Instructions spend.Instructions `json:"instructions"`
	Rebuilds     spend.Rebuilds     `json:"cache_rebuilds"`

	Dimensions []spend.Dimension `json:"-"`
}

// New builds the report. by is one or two of [spend.Dimensions].
func New(in *reports.Input, by ...string) *Report {
	r, scope := &Report{Schema: reports.Schema}, in.Spend()
	var names []redact.Text
	for _, name := range by {
		d := spend.DimensionNamed(name)
		r.Dimensions, names = append(r.Dimensions, d), append(names, d.Name)
	}
	r.By = redact.Join(names, ",")
	var parts sync.WaitGroup
	parts.Go(func() { r.Groups = scope.Groups(r.Dimensions...) })
	parts.Go(func() { r.Savings = scope.Savings() })
	parts.Go(func() { r.Months = scope.Months() })
	parts.Go(func() { r.Rereading = scope.Rereading() })
	parts.Go(func() { r.Instructions = scope.Instructions() })
	parts.Go(func() { r.Rebuilds = scope.Rebuilds() })
	r.Intake, r.Usage = reports.NewIntake(in), scope.Usage()
	parts.Wait()
	return r
}

// Notes says what the figures leave out.
func (r *Report) Notes() []redact.Text {
	return slices.Concat(r.Intake.Notes, r.Usage.Notes(), r.Instructions.Notes())
}
