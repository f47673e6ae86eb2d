package shell

import "strings"

// Loops, functions and variables multiply work, so all of it is paid from one budget,
// counted roughly in bytes handled. It covers the largest command several times over.
const (
	fullBudget    = 8 * maxBytes
	statementCost = 128
	fieldCost     = 32
)

// maxRounds is how far a count is followed number by number.
const maxRounds = 100

// argumentCost is quadratic, as a handler may weigh each argument against the others.
// Each letter after a dash may be an option.
func argumentCost(argv []string) int {
	size, letters := 0, 0
	for _, arg := range argv {
		size += len(arg) + 1
		if strings.HasPrefix(arg, "-") {
			letters += len(arg)
		}
	}
	return len(argv)*(16+size/8) + fieldCost*letters
}

// spend pays for work and reports whether the analysis may go on.
func (a *Analyzer) spend(cost int) bool {
	if a.budget -= cost; a.budget < 0 {
		a.effects.Opaque = true
	}
	return a.budget >= 0 && !a.tooDeep
}

// descend enters a level of nesting, if that is allowed. The caller then owes an ascend.
func (a *Analyzer) descend() bool {
	if a.depth > maxDepth {
		a.tooDeep = true
		return false
	}
	a.depth++
	return true
}

func (a *Analyzer) ascend() { a.depth-- }
