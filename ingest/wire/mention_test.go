package wire

import "testing"

func TestLinesOfAMentionInAnySpelling(t *testing.T) {
	for _, counts := range []string{`"numLines":20,"totalLines":55`, `"numLines":20.0,"totalLines":55.0`, `"numLines":"20","totalLines":"55"`} {
		f := Facts{at: &Context{}}
		mentionFacts(&f, value(`{"filename":"/a","truncated":true,"content":{"file":{`+counts+`}}}`))
		if got := f.Deliveries[0].Loss; got != "only the first 20 of 55 lines arrived" {
			t.Errorf("%s: got %q", counts, got)
		}
	}
}
