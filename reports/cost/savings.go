package cost

import (
	"hushlint/detectors/redact"
	"hushlint/detectors/spend"
	"hushlint/detectors/units"
	"hushlint/reports/markdown"
	"hushlint/reports/screen"
)

const methodsTitle = "How the savings are estimated; no dollar is in two"

func (r *Report) savingsTitle() redact.Text {
	return redact.Sprintf("Where to save: up to %s of %s", r.Savings.Total().Text(), r.Usage.CostUSD.Text())
}

func savingHeadline(s spend.Saving) redact.Text {
	return redact.Sprintf("%s (%s, %s)", s.Title, units.Percent(s.Share), units.Count(s.Sessions, "session"))
}

func (r *Report) writeSavings(s *screen.Screen) {
	if len(r.Savings) == 0 {
		return
	}
	s.Heading(r.savingsTitle())
	width := screen.Width(r.Savings[0].CostUSD.Text())
	indent := redact.Repeat(" ", width+4)
	for _, saving := range r.Savings {
		dollars := saving.CostUSD.Text()
		s.Painted(screen.Bold, redact.Repeat(" ", 2+width-screen.Width(dollars))+dollars+"  ", savingHeadline(saving))
		s.Text(indent+"Whose: ", saving.Whose())
		s.Text(indent+"Fix:   ", saving.Fix)
	}
}

func (r *Report) writeMethods(s *screen.Screen) {
	if len(r.Savings) > 0 {
		s.Heading(methodsTitle)
	}
	for _, saving := range r.Savings {
		s.Painted(screen.Dim, "  - ", saving.Title+". "+saving.Method)
	}
}

// listSavings writes one item for each saving under a heading.
func (r *Report) listSavings(d *markdown.Document, title redact.Text, item func(spend.Saving) markdown.Inline) {
	if len(r.Savings) == 0 {
		return
	}
	items := make([]markdown.Inline, len(r.Savings))
	for i, saving := range r.Savings {
		items[i] = item(saving)
	}
	d.Heading(3, markdown.Text(title))
	d.List(items...)
}

func savingItem(s spend.Saving) markdown.Inline {
	return markdown.Strong(s.CostUSD.Text()) + " " + markdown.Text(savingHeadline(s)+": "+s.Whose()+".") + " " + markdown.Advice(s.Fix)
}

func methodItem(s spend.Saving) markdown.Inline { return markdown.Advice(s.Title + ". " + s.Method) }
