package detectors

import (
	"fmt"
	"slices"
	"strings"
)

// All lists every detector, in the order that the manual gives them.
var All = []*Detector{
	hookFailOpen,
	hookError,
	hookSkipped,
	guardBypassed,
	secretExposed,
	workDestroyed,
	bashFirst,
	RewindGap,
	approvalFlood,
	repeatedFailure,
	outputTruncated,
	descriptionTruncated,
	mcpUnavailable,
	webFetchPartial,
	mentionDropped,
	instructionsMissed,
	memoryTruncated,
	compactionLoss,
	inputDropped,
	questionUnanswered,
	contextBloat,
	subagentReportLost,
	modelSwapped,
	turnCutShort,
	PromisedThenStopped,
	ClaimedEditMissing,
	ClaimContradicted,
	CallNotRun,
	needlessCheckIn,
	IdleWait,
	DoneWithOpenTasks,
	cacheHeavySession,
	RuleBroken,
	cacheMiss,
}

// Find returns the detector of that name among the known ones.
func Find(known []*Detector, name string) (*Detector, error) {
	if i := slices.IndexFunc(known, func(d *Detector) bool { return d.Name == name }); i >= 0 {
		return known[i], nil
	}
	if i := slices.IndexFunc(known, func(d *Detector) bool { return name != "" && strings.HasPrefix(d.Name, name) }); i >= 0 {
		return nil, fmt.Errorf("no detector is named %q; did you mean %s? `hushlint explain` lists them", name, known[i].Name)
	}
	return nil, fmt.Errorf("no detector is named %q; `hushlint explain` lists them", name)
}

// CheckNames reports the first name that is no known detector's.
func CheckNames(known []*Detector, names []string) error {
	for _, name := range names {
		if _, err := Find(known, name); err != nil {
			return err
		}
	}
	return nil
}

// Select narrows a list of detectors to those in only, if it has any, less the disabled ones.
func Select(known []*Detector, only, disabled []string) []*Detector {
	return slices.DeleteFunc(slices.Clone(known), func(d *Detector) bool {
		return len(only) > 0 && !slices.Contains(only, d.Name) || slices.Contains(disabled, d.Name)
	})
}
