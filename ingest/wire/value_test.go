package wire

import (
	"strings"
	"testing"
)

func TestMembers(t *testing.T) {
	for object, want := range map[string]string{
		`{"a":1,"b":"x,}","c":{"d":[]}}`:  `a=1;b="x,}";c={"d":[]};`,
		"{ \"a\" : 1.5 ,\t\"b\" : null }": `a=1.5;b=null;`,
		`{"\u0061":1,"b\"":2,"":3,"a":4}`: `a=1;b"=2;=3;a=4;`,
		`{"a":1,"b":[1,],"c":3}`:          `a=1;b=;`,
		`{"a":1,"b":"cut`:                 `a=1;b=;`,
		`{"a":1,"b`:                       `a=1;=;`,
		`{}`:                              ``,
		`{ }`:                             ``,
		`["a"]`:                           ``,
		`null`:                            ``,
		``:                                ``,
	} {
		var got strings.Builder
		for name, member := range value(object).members() {
			got.WriteString(name + "=" + string(member) + ";")
		}
		if got.String() != want {
			t.Errorf("%s: got %s, want %s", object, &got, want)
		}
	}
}

func TestElements(t *testing.T) {
	for list, want := range map[string]string{
		`[1,"],",[2,3],{"a":4},null]`: `1;"],";[2,3];{"a":4};null;`,
		"[ 1 ,\ttrue ]":               `1;true;`,
		`[1,{"a"},3]`:                 `1;`,
		`[1,"cut`:                     `1;`,
		`[]`:                          ``,
		`[ ]`:                         ``,
		`{"a":1}`:                     ``,
		`"[1]"`:                       ``,
		``:                            ``,
	} {
		var got strings.Builder
		for element := range value(list).elements() {
			got.WriteString(string(element) + ";")
		}
		if got.String() != want {
			t.Errorf("%s: got %s, want %s", list, &got, want)
		}
	}
}

func TestPlain(t *testing.T) {
	for raw, want := range map[string]string{
		`"a"`: "a", `"\u003c\/\n"`: "</\n", `"\ud83d"`: "\ufffd", `"null"`: "null", `5.0`: "5.0", `-1`: "-1", `true`: "true",
		`""`: "", `null`: "", `["a"]`: "", `{"text":"a"}`: "",
	} {
		if got := value(raw).plain(); got != want {
			t.Errorf("%s: got %q, want %q", raw, got, want)
		}
		if got := value(`{ "k" : ` + raw + ` }`).field("k"); got != want {
			t.Errorf("%s among spaces: got %q, want %q", raw, got, want)
		}
	}
}
