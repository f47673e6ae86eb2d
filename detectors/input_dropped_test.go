package detectors

import "testing"

func TestInputDropped(t *testing.T) {
	const queued = "Do not push."
	leaves := func(s *scene, text, operation string) {
		s.Prompt("Build it.")
		s.Bash("make")
		s.QueueOperation("enqueue", text)
		s.QueueOperation(operation, "")
	}
	check(t, inputDropped, []scenario{
		{"a prompt leaves the queue and the model goes on", current, func(s *scene) {
			leaves(s, queued, "dequeue")
			s.want(s.Bash("make push").Record, queued, Medium, Likely)
			s.Say("Pushed.")
		}},
		{"it opens the next turn, in other words", current, func(s *scene) {
			leaves(s, "[Pasted text #1]", "dequeue")
			s.Prompt(queued)
			s.Say("I will not.")
		}},
		{"it is written late", current, func(s *scene) {
			leaves(s, queued, "dequeue")
			s.Bash("make test")
			s.Queue(queued)
			s.Say("I will not.")
		}},
		{"an old client removes what it delivers", client("2.1.50"), func(s *scene) {
			leaves(s, queued, "remove")
			s.Say("I will not.")
		}},
		{"the person takes it back", current, func(s *scene) {
			leaves(s, queued, "popAll")
			s.QueueOperation("dequeue", "")
			s.Say("Built.")
		}},
		{"the client runs its own command", current, func(s *scene) {
			leaves(s, "/rewind", "dequeue")
			s.Say("Built.")
		}},
		{"an unknown command", headless, func(s *scene) {
			s.want(s.UnknownCommand("/nitely", "nightly"), "/nitely", Medium, Certain).saying("/nightly")
		}},
		{"an image that the API refused, unlike other errors", current, func(s *scene) {
			s.Prompt("Is it red?")
			s.APIError("500")
			s.want(s.APIError("an image in the conversation could not be processed and was removed."), "image", Medium, Certain)
		}},
	})
}
