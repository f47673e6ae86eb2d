package wire

import "strings"

// longReport is the size in bytes from which a report is taken to be one, and its text is not kept.
const longReport = 600

// reportOf is what a parent received from a subagent that is said to have completed.
func reportOf(agentID, text string) Delivery {
	d := Delivery{Kind: SubagentReport, Name: agentID}
	text = strings.TrimSpace(text)
	failure := strings.TrimPrefix(text, "Agent terminated early due to an API error: ")
	if failure != text || hasAnyPrefix(text, "API Error:", "API Error (", "Prompt is too long", "You've hit your ", "Request timed out") {
		d.Arrival = NotDelivered
		d.Loss, _, _ = strings.Cut(failure, "\n")
		return d
	}
	// The client puts its own lines before and after the report.
	if before, report, framed := strings.Cut(text, "The report follows:\n"); framed && strings.Contains(before, "[Subagent hand-back]") {
		text = report
	}
	text, _, _ = strings.Cut(text, "\nagentId: ")
	if text = strings.TrimSpace(text); len(text) < longReport {
		d.Text = text
	}
	d.Characters = characters(text)
	return d
}
