package wire

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// A skillMemo holds the last list of skills, since session after session is given the same long one.
type skillMemo struct {
	attachment string
	cut        Delivery
}

// skillListFacts notes the skills whose descriptions were shortened or dropped.
func skillListFacts(f *Facts, attachment value) {
	last := &f.decoder.skills
	if last.attachment != string(attachment) {
		*last = skillMemo{string(attachment), cutSkills(attachment)}
	}
	if len(last.cut.Items) > 0 {
		f.deliver(last.cut)
	}
}

func skillListPassages(s Searcher, attachment value) bool {
	return s.offer(Passage{Origin: FromSkillList}, attachment.field("content"))
}

func cutSkills(attachment value) Delivery {
	var names, ownBare []string
	dropped := 0
	entries := strings.TrimPrefix(attachment.get("content").text(), "- ")
	isSkill := skillTest(attachment, entries)
	for entry := range strings.SplitSeq(entries, "\n- ") {
		name, description, described := strings.Cut(entry, ": ")
		bare := !described && entry != "" && !strings.ContainsAny(entry, " \n") && isSkill(entry)
		shortened := SkillShortened(description)
		if isBundledSkill(name) || !bare && !shortened {
			continue
		}
		names = append(names, name)
		if bare {
			dropped++
		}
		if bare && !strings.Contains(name, ":") { // a plugin's skill is named after the plugin
			ownBare = append(ownBare, name)
		}
	}
	return Delivery{
		Kind: SkillList, Arrival: Partial, Name: "skill list", Items: names, Text: strings.Join(ownBare, ", "),
		Loss: fmt.Sprintf("%d dropped, %d shortened", dropped, len(names)-dropped),
	}
}

// SkillShortened reports whether the client cut a description in its list of skills.
func SkillShortened(description string) bool { return strings.HasSuffix(description, "…") }

// skillTest tells a skill's name from an item of a list inside a description. If the client does
// not list the names, it takes an entry for one only where there are as many entries as skills.
func skillTest(attachment value, entries string) func(name string) bool {
	// Most lists have no bare name to ask about.
	listed := sync.OnceValue(func() []string { return slices.Sorted(slices.Values(attachment.get("names").strings())) })
	allSkills := sync.OnceValue(func() bool {
		count := attachment.number("skillCount")
		return count == 0 || count == int64(strings.Count(entries, "\n- ")+1)
	})
	return func(name string) bool {
		_, found := slices.BinarySearch(listed(), name)
		return found || len(listed()) == 0 && allSkills()
	}
}

// isBundledSkill names the client's own skills, which some versions cut and no user can shorten.
func isBundledSkill(name string) bool {
	switch name {
	case "update-config", "keybindings-help", "simplify", "loop", "schedule", "claude-api", "init", "review", "security-review":
		return true
	}
	return false
}

// carriedSkillFacts reads which skills the client gave again after a compaction, and which it only named.
func carriedSkillFacts(f *Facts, attachment value) {
	for skill := range attachment.get("skills").elements() {
		text := skill.get("content").text()
		d := Delivery{Kind: CarriedSkill, Name: skill.field("name"), Characters: characters(text)}
		if strings.HasPrefix(lastLine(text), "[... skill content truncated for compaction") {
			d.Arrival = Partial
		}
		f.deliver(d)
	}
	for _, name := range attachment.get("skillsToReload").strings() {
		f.deliver(Delivery{Kind: CarriedSkill, Arrival: Withdrawn, Name: name})
	}
}
