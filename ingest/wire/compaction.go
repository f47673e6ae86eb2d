package wire

import "strings"

// carriedSkillFacts reads which skills the client gave again after a compaction, and which it only named.
func carriedSkillFacts(f *Facts, attachment value) {
	for _, skill := range list[item](attachment.get("skills")) {
		text := skill.Content.text()
		d := Delivery{Kind: CarriedSkill, Name: skill.Name, Characters: characters(text)}
		if strings.HasPrefix(lastLine(text), "[... skill content truncated for compaction") {
			d.Arrival = Partial
		}
		f.deliver(d)
	}
	for _, name := range list[string](attachment.get("skillsToReload")) {
		f.deliver(Delivery{Kind: CarriedSkill, Arrival: Withdrawn, Name: name})
	}
}

// summaryFacts looks for the client's note that it had to leave the start of the conversation out.
func summaryFacts(f *Facts, summary string) {
	if note := lastLine(summary); strings.HasPrefix(note, "Note: ") && strings.Contains(note, "is NOT covered by this summary") {
		f.deliver(Delivery{Kind: Summary, Arrival: Partial, Name: "of the conversation", Characters: characters(summary)})
	}
}
