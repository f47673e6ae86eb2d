package config_test

import (
	"strings"
	"testing"

	"hushlint/detectors"
	"hushlint/detectors/config"
)

func parse(text string) (*config.Config, error) {
	return config.Parse([]byte(text), func(names ...string) error { return detectors.CheckNames(detectors.All, names) })
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"disable = [":                                  "line 1",
		"\n[thresholds]\napproval = 3":                 `line 3: unknown key "thresholds.approval"`,
		`disable = ["rewind"]`:                         `no detector is named "rewind"`,
		"[thresholds]\napprovals = 0":                  "greater than 0",
		"[thresholds]\nsession_usd = nan":              "greater than 0",
		"[[ignore]]\ndetector = 'rewind-gap'":          "give a reason",
		"[[ignore]]\nreason = 'noise'":                 "hide everything",
		"[prices.claude-zebra-9]\ninput = 1.0":         "a new model needs",
		"[prices.claude-opus-5-5]\ncache_read = -0.1":  "not a price",
		"[closing]\ndone = ['(']":                      "missing closing )",
		"[[ignore]]\ndetector = 'x'\nreason = 'noise'": `no detector is named "x"`,
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestPriceOverrideKeepsTheOtherRates(t *testing.T) {
	config, err := parse("[prices.claude-opus-5-5]\ninput = 3.0")
	if err != nil {
		t.Fatal(err)
	}
	if model, _ := config.PriceList.Find("claude-opus-5-5"); model.Input != 3 || model.Output != 20 || model.FastFactor != 2 {
		t.Errorf("got %+v", model)
	}
}

func TestIgnoreRuleNeedsAllItsFields(t *testing.T) {
	config, err := parse("[[ignore]]\ndetector = 'rewind-gap'\nsubject = '.lock'\nproject = 'shop'\nreason = 'generated'")
	if err != nil {
		t.Fatal(err)
	}
	for finding, want := range map[[3]string]bool{
		{"rewind-gap", "/w/shop/yarn.lock", "/w/shop"}: true,
		{"hook-error", "/w/shop/yarn.lock", "/w/shop"}: false,
		{"rewind-gap", "/w/shop/main.go", "/w/shop"}:   false,
		{"rewind-gap", "/w/api/yarn.lock", "/w/api"}:   false,
	} {
		if got := config.Ignores(finding[0], finding[1], finding[2]); got != want {
			t.Errorf("%q: got %v", finding, got)
		}
	}
}
