package config

import (
	"strings"
	"testing"
)

func TestABadRuleIsNamedWithItsLine(t *testing.T) {
	const good = "[[rule]]\nname = 'a'\ntool = 'Bash'\n\n[[rule]]\n"
	for rule, want := range map[string]string{
		"tool = 'Bash'":                            "line 5: rule: give it a name",
		"name = 'b'":                               `line 5: rule "b": give it a tool`,
		"tool = 'Bash'\nname = 'a'":                "line 7: rule \"a\": an earlier rule",
		"name = 'b'\nmatch = '('":                  `line 7: rule "b": match: error parsing`,
		"name = 'b'\nmatch = \"\\bx\"":             `line 7: rule "b": match: between double quotes`,
		"name = 'b'\npath = 'a/['":                 `line 7: rule "b": path`,
		"name = 'b'\npath = '../a'":                `line 7: rule "b": path`,
		"name = 'b'\npath = 'a'\nseverity = 'big'": `line 8: rule "b": severity`,
		"name = 'b'\ntool = 'bash'\nmatch = 'x'":   `line 7: rule "b": such a rule could never fire`,
		"name = 'b'\ntool = 'Bash(rm *)'":          `line 7: rule "b": tool`,
		"name = 'b'\npattern = 'x'":                "line 7: unknown key",
	} {
		if _, err := Parse([]byte(good+rule), func(...string) error { return nil }); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", rule, err, want)
		}
	}
}
