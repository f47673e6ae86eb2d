package settings

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"hushlint/ingest/disk"
)

// A Skill is a skill or a command that the client loads.
type Skill struct {
	Name        string // as the client lists it, such as "ship-it" or "plugin:ship-it"
	Path        string
	Description string // with "when_to_use"; empty if the client falls back on the first line
	Listed      bool   // the model is told of it at the start
	NameOnly    bool   // the user has chosen to leave out its description
}

// readSkills reads the skills and commands in a .claude folder, or in a plugin's.
func (p *Project) readSkills(folder string, plugin *Plugin) {
	for _, path := range entriesOf(filepath.Join(folder, "skills")) {
		if file := filepath.Join(path, "SKILL.md"); disk.IsFile(file) {
			p.readSkill(file, filepath.Base(path), plugin)
		} else if plugin == nil || !plugin.namesItsParts {
			p.findMisplacedSkills(path)
		}
	}
	commands := filepath.Join(folder, "commands")
	for _, path := range filesUnder(commands) {
		if rel, _ := under(commands, path); filepath.Ext(path) == ".md" {
			p.readSkill(path, strings.ReplaceAll(filepath.ToSlash(strings.TrimSuffix(rel, ".md")), "/", ":"), plugin)
		}
	}
}

func (p *Project) readSkill(path, name string, plugin *Plugin) {
	data, ok := p.readText(path)
	if !ok {
		return
	}
	pg := parsePage(path, data)
	description, when := pg.fields.Get("description"), pg.fields.Get("when_to_use")
	skill := Skill{Name: plugin.qualify(name), Path: path, Listed: !optionAt(pg.fields.Get("disable-model-invocation")).On()}
	if skill.Description = strings.TrimSpace(description.Text()); when.Is('"') {
		skill.Description += " - " + strings.TrimSpace(when.Text())
	}
	choice := p.option("skillOverrides", skill.Name)
	skill.NameOnly = choice.among("name-only")
	skill.Listed = skill.Listed && !choice.among("off", "user-invocable-only") && isEmpty(pg.fields.Get("paths"))
	p.Skills = append(p.Skills, skill)
	if pg.broken != 0 {
		p.flaw(Flaw{Position: topOf(path), Kind: pg.broken, Subject: p.Short(path), Want: "the skill is listed without its description and options"})
	}
	for key, value := range pg.fields.Members() {
		if meant := skillFields.meantBy(key); meant != "" && !pg.fields.Get(meant).Exists() {
			p.flaw(Flaw{Position: value.Position(), Kind: MisspeltField, Subject: p.Short(path), Text: key, Instead: meant})
		}
	}
	if skill.Listed && characters(skill.Description) > SkillCharacters {
		lost := string([]rune(skill.Description)[min(SkillCharacters, len([]rune(skill.Description)))-1:])
		p.flaw(Flaw{Position: cmp.Or(optionAt(description).Position, topOf(path)), Kind: LongDescription, Subject: p.Short(path), Text: lost})
	}
	p.readHooks(pg.fields.Get("hooks"), Owner{SkillScope, skill.Name, plugin.folder()})
}

// findMisplacedSkills looks at an entry of "skills" that is no skill, for files that were meant to be one.
func (p *Project) findMisplacedSkills(entry string) {
	skills, name := filepath.Split(entry)
	// The client keeps the skills of an account in "synced", and reads a plugin that lies here.
	if strings.HasPrefix(name, ".") || name == "synced" || disk.IsFolder(filepath.Join(entry, ".claude-plugin")) {
		return
	}
	misplaced := func(path, name string) {
		p.fileFlaw(MisplacedSkill, path, p.Short(filepath.Join(skills, name, "SKILL.md")))
	}
	switch stem := strings.TrimSuffix(name, filepath.Ext(name)); {
	case disk.IsFolder(entry):
		for _, path := range p.meantAsSkills(entry) {
			misplaced(path, filepath.Base(filepath.Dir(path)))
		}
	case !disk.IsFile(entry):
		p.fileFlaw(DanglingLink, entry, "")
	case strings.EqualFold(name, "SKILL.md"):
		misplaced(entry, "NAME")
	case p.isDescribed(entry), filepath.Ext(name) == ".md" && !isNotes(stem):
		misplaced(entry, stem)
	}
}

// isNotes reports whether a file's name is of the kind of README, which is written for people.
func isNotes(stem string) bool {
	return stem == strings.ToUpper(stem) || names("readme index notes").has(strings.ToLower(stem)) || isNote(stem)
}

// meantAsSkills looks in a folder under "skills" that has no SKILL.md.
func (p *Project) meantAsSkills(entry string) []string {
	files := filesUnder(entry)
	named := slices.DeleteFunc(slices.Clone(files), func(path string) bool {
		return !names("skill.md skills.md").has(strings.ToLower(filepath.Base(path)))
	})
	if len(named) == 0 {
		named = slices.DeleteFunc(files, func(path string) bool { return filepath.Dir(path) != entry || !p.isDescribed(path) })
	}
	// A collection often has a link for each of its skills.
	return slices.DeleteFunc(named, func(path string) bool {
		folder := filepath.Dir(path)
		return folder != entry && disk.Same(folder, filepath.Join(filepath.Dir(entry), filepath.Base(folder)))
	})
}

// isDescribed reports whether a file has the front matter of a skill or an agent.
func (p *Project) isDescribed(path string) bool {
	if ending := filepath.Ext(path); ending != ".md" && !notMarkdown.has(ending) {
		return false
	}
	data, _ := p.read(path)
	fields := parsePage(path, data).fields
	return fields.Get("description").Exists() || fields.Get("name").Exists()
}
