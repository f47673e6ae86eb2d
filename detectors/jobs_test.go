package detectors

import (
	"testing"

	"hushlint/ingest/ingesttest"
)

func TestWhatWakesTheModelIsAJob(t *testing.T) {
	const spawned = "Spawned successfully.\nagent_id: builder@cart\nname: builder\nteam_name: cart"
	for _, c := range [][2]string{
		{"Monitor", "Monitor started (task b1x, timeout 600000ms)."},
		{"Workflow", "Workflow launched in background. Task ID: w1x\nSummary: review"},
		{"ScheduleWakeup", "Next wakeup scheduled for 10:00:00 (in 60s)."},
		{"CronCreate", "Scheduled."},
		{"SendMessage", `{"success":true,"message":"Message sent to builder's inbox"}`},
		{"SendMessage", `{ "success": true, "message": "Shutdown request sent to builder." }`},
		{"Agent", spawned},
	} {
		for d, reply := range map[*Detector]string{PromisedThenStopped: "I'll now implement it.", IdleWait: "I'm waiting for the build."} {
			check(t, d, []scenario{{c[0], current, func(s *scene) {
				s.Prompt("Build it.")
				s.Call(c[0], ingesttest.Input{}, ingesttest.Output(c[1]))
				s.Say(reply)
			}}})
		}
	}
	after := func(message string, waitsForNothing bool) func(*scene) {
		return func(s *scene) {
			s.Prompt("Have it built.")
			s.Call("Agent", ingesttest.Input{"name": "builder"}, ingesttest.Output(spawned))
			s.Say("Started.")
			s.Prompt(`<teammate-message teammate_id="builder">` + "\n" + message + "\n</teammate-message>")
			s.Say("I'm waiting for the build.")
			s.Prompt("Now the docs.")
			if at := s.Say("I'm waiting for the build."); waitsForNothing {
				s.want(at, "", Low, Likely)
			}
		}
	}
	check(t, IdleWait, []scenario{
		{"a teammate that reports is at work", current, after("Half done.", false)},
		{"one that went idle before the order is not", current, after(`{"type":"idle_notification","from":"builder"}`, true)},
	})
}
