package wire

import (
	"cmp"
	"slices"
)

// fallbackFacts reads the client's note that it changed model. The reason is left out for an overloaded one.
func fallbackFacts(f *Facts, note value, reason string) {
	f.say(Fallback, note.field("originalModel")+" → "+note.field("fallbackModel")+reason)
}

// serverFallbackFacts notes that the API itself had another model answer.
func serverFallbackFacts(f *Facts, r *Record) {
	if !r.raw.Message.Usage.contains(`back_message"`) {
		return
	}
	attempts := list[item](r.raw.Message.Usage.get("iterations"))
	if i := slices.IndexFunc(attempts, func(it item) bool { return it.Type == "fallback_message" }); i >= 0 {
		from := cmp.Or(r.line.field("requestedModel"), "the model asked for")
		if i > 0 {
			from = cmp.Or(attempts[0].Model, from)
		}
		f.say(Fallback, from+" → "+attempts[i].Model+" (by the API)")
	}
}
