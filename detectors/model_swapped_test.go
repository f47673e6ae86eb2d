package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestModelSwapped(t *testing.T) {
	delegate := func(s *scene, options ...ingesttest.Option) ingesttest.Record {
		s.Prompt("Review it.")
		return s.Agent("general-purpose", "Review a.go.", options...).Report("Fine.").Record
	}
	askOpus, onHaiku := ingesttest.AskModel("opus"), ingesttest.RunsOn("claude-haiku-4-5")
	check(t, modelSwapped, []scenario{
		{"the pin was overridden", current, func(s *scene) { s.want(delegate(s, askOpus, onHaiku), "opus → claude-haiku-4-5", Medium, Certain) }},
		{"an old client shows it only in the subagent's file", client("2.1.100"), func(s *scene) {
			s.want(delegate(s, askOpus, onHaiku), "opus → claude-haiku-4-5", Medium, Certain)
		}},
		{"a fork has only the result, and repeats nothing", current, func(s *scene) {
			s.want(delegate(s, askOpus, onHaiku), "opus → claude-haiku-4-5", Medium, Certain)
			s.with(s.Fork("fork"))
		}},
		{"the client fell back", current, func(s *scene) {
			s.Prompt("Review it.")
			s.want(s.FallBack("claude-sonnet-5-5"), "claude-opus-5-5 → claude-sonnet-5-5", Medium, Certain).saying("--fallback-model")
		}},
		{"the alias was honoured", current, func(s *scene) { delegate(s, ingesttest.AskModel("haiku"), onHaiku) }},
		{"a cloud id is the same model", current, func(s *scene) { delegate(s, askOpus, ingesttest.RunsOn("us.anthropic.claude-opus-5-5-v1:0")) }},
		{"no model was asked for", current, func(s *scene) { delegate(s, onHaiku) }},
		{"the subagent has not answered yet", current, func(s *scene) {
			s.Prompt("Review it.")
			s.Agent("general-purpose", "Review a.go.", askOpus)
		}},
		{"the person changed the model", current, func(s *scene) {
			delegate(s)
			s.UseModel("claude-sonnet-5-5")
			s.Say("Fine.")
		}},
		{"a refusal", current, func(s *scene) {
			s.UseModel("claude-fable-5")
			s.want(s.FallBack("claude-opus-4-8"), "claude-fable-5 → claude-opus-4-8 (after a refusal)", Medium, Certain)
			s.replace("model_fallback", "model_refusal_fallback")
		}},
		{"the API hands every response of a turn to another model", current, func(s *scene) {
			s.Prompt("Go.")
			s.want(s.Bash("ls").Record, "a → b (by the API)", Medium, Certain)
			s.Say("Done.")
			s.replace(`"usage":{`, `"usage":{"iterations":[{"type":"message","model":"a"},{"type":"fallback_message","model":"b"}],`)
		}},
	})
}
