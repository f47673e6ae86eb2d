package detectors

import (
	"strings"
	"testing"
)

func TestParseConfigNamesTheFault(t *testing.T) {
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
		if _, err := ParseConfig([]byte(text), All); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestPriceOverrideKeepsTheOtherRates(t *testing.T) {
	config, err := ParseConfig([]byte("[prices.claude-opus-5-5]\ninput = 3.0"), All)
	must(t, err)
	if model, _ := config.PriceList.Find("claude-opus-5-5"); model.Input != 3 || model.Output != 20 || model.FastFactor != 2 {
		t.Errorf("got %+v", model)
	}
}

func TestIgnoreRuleNeedsAllItsFields(t *testing.T) {
	config, err := ParseConfig([]byte("[[ignore]]\ndetector = 'rewind-gap'\nsubject = '.lock'\nproject = 'shop'\nreason = 'generated'"), All)
	must(t, err)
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
