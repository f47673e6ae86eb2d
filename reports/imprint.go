package reports

import (
	"maps"
	"slices"
	"time"

	"hushlint/detectors/config"
	"hushlint/detectors/redact"
	"hushlint/detectors/units"
)

// An Imprint says what shaped a report besides its input.
type Imprint struct {
	Made          units.Time     `json:"made"`
	Since         units.Time     `json:"since"`
	Until         units.Time     `json:"until"`
	Zone          redact.Text    `json:"time_zone"`
	Configuration *Configuration `json:"configuration"` // nil if no file was read

	zone *time.Location
}

// A Configuration is a configuration file, and what it changes.
type Configuration struct {
	File        redact.Text   `json:"file"`
	Disabled    []redact.Text `json:"disabled"`
	IgnoreRules int           `json:"ignore_rules"`
	Rules       int           `json:"rules,omitempty"`
	Thresholds  []redact.Text `json:"thresholds"`
	Repriced    []redact.Text `json:"repriced"`
	Projects    []redact.Text `json:"projects,omitempty"`
}

// NewImprint describes the run.
func NewImprint(in *Input) Imprint {
	return Imprint{
		Made: units.Time{Time: in.Now}, Since: units.Time{Time: in.Filter.Since}, Until: units.Time{Time: in.Filter.Until},
		Zone: redact.Word(in.Zone), Configuration: newConfiguration(in.Config, in.Policy), zone: in.Zone,
	}
}

func newConfiguration(c *config.Config, policy redact.Policy) *Configuration {
	if c == nil || c.Path == "" {
		return nil
	}
	names := func(raw []string) []redact.Text {
		masked := make([]redact.Text, len(raw))
		for i, name := range raw {
			masked[i] = policy.Name(name)
		}
		return masked
	}
	return &Configuration{
		policy.Name(c.Path), names(c.Disable), len(c.Ignore), len(c.Rules), names(c.MovedThresholds()),
		names(slices.Sorted(maps.Keys(c.Prices))), names(slices.Sorted(maps.Keys(c.Projects))),
	}
}

// Sentences puts the imprint into words: when the report was made and for what window if it has one, and then the configuration if there is one.
func (i Imprint) Sentences() []redact.Text {
	made := "Made " + i.Made.Minute(i.zone) + " " + units.Date(i.Made.In(i.zone), "MST")
	if window := i.window(); window != "" {
		made += " for the window" + window
	}
	if i.Configuration == nil {
		return []redact.Text{made + "."}
	}
	return []redact.Text{made + ".", i.Configuration.Sentence()}
}

func (i Imprint) window() (text redact.Text) {
	if !i.Since.IsZero() {
		text += " from " + i.Since.Minute(i.zone)
	}
	if !i.Until.IsZero() {
		text += " until " + i.Until.Minute(i.zone)
	}
	return text
}

// Sentence names the file and all that it changes.
func (c *Configuration) Sentence() redact.Text {
	var changes []redact.Text
	say := func(verb redact.Text, names ...redact.Text) {
		if len(names) > 0 {
			changes = append(changes, verb+" "+redact.Join(names, ", "))
		}
	}
	say("turns off", c.Disabled...)
	if c.IgnoreRules > 0 {
		say("has", units.Count(c.IgnoreRules, "ignore rule"))
	}
	if c.Rules > 0 {
		say("adds", units.Count(c.Rules, "rule"))
	}
	say("sets", c.Thresholds...)
	say("reprices", c.Repriced...)
	if len(c.Projects) > 0 {
		say("names", units.Count(len(c.Projects), "project"))
	}
	if len(changes) == 0 {
		say("changes", "nothing here")
	}
	return "The configuration " + c.File + " " + redact.Join(changes, "; ") + "."
}
