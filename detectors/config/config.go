// Package config reads the user's configuration file.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"hushlint/ingest/prices"
)

// Config is the user's configuration file.
type Config struct {
	Disable    []string                 `toml:"disable"`
	Thresholds Thresholds               `toml:"thresholds"`
	Prices     map[string]priceOverride `toml:"prices"`
	Ignore     []IgnoreRule             `toml:"ignore"`
	Rules      []Rule                   `toml:"rule"`
	Projects   Projects                 `toml:"projects"`

	Closing Closing `toml:"closing"`

	// PriceList is the built-in list with Prices applied.
	PriceList *prices.List `toml:"-"`
	// Path is the file that was read, or empty for the defaults.
	Path string `toml:"-"`
}

// Thresholds say how much is too much.
type Thresholds struct {
	InstructionChars int64   `toml:"instruction_chars"` // context-bloat
	Approvals        int     `toml:"approvals"`         // approval-flood
	SessionUSD       float64 `toml:"session_usd"`       // cache-heavy-session
	ContextTokens    int64   `toml:"context_tokens"`    // cache-heavy-session
}

// Closing lists the phrases that `hushlint hook stop` demands at the end of a turn that changed files.
type Closing struct {
	Done  []*regexp.Regexp `toml:"done"`  // the work is finished
	Pause []*regexp.Regexp `toml:"pause"` // there is a reason to stop
}

// A priceOverride has pointers so that a rate left out is not taken as free.
type priceOverride struct {
	Input        *float64 `toml:"input"`
	Output       *float64 `toml:"output"`
	CacheRead    *float64 `toml:"cache_read"`
	CacheWrite5m *float64 `toml:"cache_write_5m"`
	CacheWrite1h *float64 `toml:"cache_write_1h"`
}

// An IgnoreRule hides the findings that match all the fields it sets.
type IgnoreRule struct {
	Detector string `toml:"detector"`
	Subject  string `toml:"subject"` // any part of it
	Project  string `toml:"project"` // any part of its path
	Reason   string `toml:"reason"`
}

// Default applies when there is no configuration file.
func Default() *Config {
	return &Config{
		Thresholds: Thresholds{
			InstructionChars: 40_000, // where the client itself warns
			Approvals:        5,      // a few prompts are normal in any session
			SessionUSD:       5,      // below this a new habit saves cents
			ContextTokens:    100_000,
		},
		PriceList: prices.NewList(),
	}
}

// Parse reads a TOML file. checkNames refuses a name that is no detector's.
func Parse(text []byte, checkNames func(...string) error) (*Config, error) {
	c := Default()
	if err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(c); err != nil {
		return nil, explainTOML(err)
	}
	if err := checkNames(c.Disable...); err != nil {
		return nil, fmt.Errorf("disable: %w", err)
	}
	if t := c.Thresholds; t.InstructionChars <= 0 || t.Approvals <= 0 || !(t.SessionUSD > 0) || t.ContextTokens <= 0 {
		return nil, errors.New("thresholds: each must be greater than 0")
	}
	for i, rule := range c.Ignore {
		if err := rule.check(checkNames); err != nil {
			return nil, fmt.Errorf("ignore rule %d: %w", i+1, err)
		}
	}
	if err := prepareRules(c.Rules, text); err != nil {
		return nil, err
	}
	if err := c.Projects.check(); err != nil {
		return nil, err
	}
	var models []prices.Model
	for _, name := range slices.Sorted(maps.Keys(c.Prices)) {
		model, err := c.Prices[name].apply(name, c.PriceList)
		if err != nil {
			return nil, fmt.Errorf("prices.%q: %w", name, err)
		}
		models = append(models, model)
	}
	c.PriceList = prices.NewList(models...)
	return c, nil
}

func explainTOML(err error) error {
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := strict.Errors[0].Position()
		return fmt.Errorf("line %d: unknown key %q; docs/configuration.md lists the keys", line, strings.Join(strict.Errors[0].Key(), "."))
	}
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		// The library names Go's types here, which tells the user nothing.
		if _, what, ok := strings.Cut(err.Error(), "cannot decode TOML "); ok {
			what, _, _ = strings.Cut(what, " into ")
			return fmt.Errorf("line %d: this key takes no %s; docs/configuration.md shows what each takes", line, what)
		}
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}

// apply lays the override over the built-in price, if the model has one.
func (o priceOverride) apply(name string, list *prices.List) (prices.Model, error) {
	const maxRate = 1e6
	model, known := list.Find(name)
	rates := model.Rates
	for _, r := range []struct{ given, rate *float64 }{
		{o.Input, &rates.Input},
		{o.Output, &rates.Output},
		{o.CacheRead, &rates.CacheRead},
		{o.CacheWrite5m, &rates.CacheWrite5m},
		{o.CacheWrite1h, &rates.CacheWrite1h},
	} {
		switch {
		case r.given == nil && !known:
			return model, errors.New("a new model needs input, output, cache_read, cache_write_5m and cache_write_1h")
		case r.given == nil:
		case *r.given >= 0 && *r.given < maxRate:
			*r.rate = *r.given
		default:
			return model, fmt.Errorf("%v is not a price in dollars per million tokens", *r.given)
		}
	}
	return prices.Model{Name: name, Rates: rates, FastFactor: model.FastFactor}, nil
}

func (r IgnoreRule) check(checkNames func(...string) error) error {
	switch {
	case strings.TrimSpace(r.Reason) == "":
		return errors.New("give a reason")
	case r.Detector != "":
		return checkNames(r.Detector)
	case r.Subject == "" && r.Project == "":
		return errors.New("it would hide everything; give a detector, a subject or a project")
	}
	return nil
}

// MovedThresholds names the thresholds that are not at their defaults.
func (c *Config) MovedThresholds() (keys []string) {
	set, usual := reflect.ValueOf(c.Thresholds), reflect.ValueOf(Default().Thresholds)
	for i := range set.NumField() {
		if !set.Field(i).Equal(usual.Field(i)) {
			keys = append(keys, set.Type().Field(i).Tag.Get("toml"))
		}
	}
	return keys
}

// Ignores reports whether a rule hides such a finding.
func (c *Config) Ignores(detector, subject, project string) bool {
	return slices.ContainsFunc(c.Ignore, func(r IgnoreRule) bool {
		return (r.Detector == "" || r.Detector == detector) && strings.Contains(subject, r.Subject) && strings.Contains(project, r.Project)
	})
}
