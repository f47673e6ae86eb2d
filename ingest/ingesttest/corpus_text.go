package ingesttest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
)

var (
	words = []string{
		"order", "invoice", "customer", "session", "cache", "token", "report", "queue", "config", "schema", "handler", "client",
		"retry", "limit", "index", "payment", "worker", "request", "result", "filter",
	}
	prompts = []string{
		"Find out why the export is slow.",
		"Add paging to the order list and cover it with tests.",
		"The build fails on main. Take a look, but don't push anything.",
		"Review the last commit and tell me what you would change.",
		"yes, go ahead",
		"ログイン画面の不具合を調べて、原因を教えてください。",
	}
	stalls = []string{
		"That explains the failure. I'll fix the handler now.",
		"I'm waiting for the build to finish.",
		"原因が分かりました。これから修正します。",
	}

	// Each command takes a file's path.
	harmlessCommands = []string{
		"git status --short && git diff %s",
		"git log --oneline -5 -- %s",
		"go test ./$(dirname %s)/... 2>&1 | tail -30",
		"grep -n 'func ' %s | head -40",
		"sed -n '1,80p' %s",
		"go vet ./... && gofmt -l %s",
		"ls -la %s 2>/dev/null || echo missing",
		"for f in %s go.mod; do echo \"== $f\"; wc -l \"$f\"; done",
		"git add %s && git commit -m \"$(cat <<'EOF'\nHandle an empty page\n\nThe list crashed when a filter matched nothing.\nEOF\n)\"",
		"python3 - <<'PY'\nimport sys\nprint(sum(1 for _ in open('%s')), file=sys.stderr)\nPY",
	}
	writingCommands = []string{
		"sed -i 's/oldName/newName/g' %s",
		"cat > %s <<'EOF'\npackage main\n\nconst limit = 50\nEOF",
		"gofmt -w %s && go build ./...",
	}

	// Each line takes two words. The quotes, tabs and non-ASCII text give a decoder its usual work.
	codeText = textPool(
		"func load(%s string, %s int) error {\n",
		"\tif err := %s.Check(ctx, %s); err != nil {\n",
		"\t\treturn fmt.Errorf(\"read %s for %s: %%w\", err)\n\t}\n",
		"\t// The %s has to outlive every %s that refers to it.\n",
		"\t%s := strings.Split(%s, \"\\n\")\n",
		"\treturn errors.Join(%s.Close(), %s.Close())\n}\n\n",
	)
	proseText = textPool(
		"The %s is checked before each %s is stored, so a bad one never reaches the database. ",
		"Most of the time goes into the %s, because every `%s` is loaded on its own. ",
		"This matches how the %s treats an empty %s — nothing is returned. ",
		"The tests for the %s cover the case of a missing %s.\n\n",
		"- **%s**: keeps one entry for each %s.\n",
		"The %s does not depend on the %s, which keeps the change small. ",
	)
)

const poolSize = 1 << 20

// textPool builds, on first use, a long text from which any length can be sliced for free.
func textPool(lines ...string) func() string {
	return sync.OnceValue(func() string {
		random := seeded(lines[0])
		var text strings.Builder
		for text.Len() < poolSize {
			fmt.Fprintf(&text, pick(random, lines...), pick(random, words...), pick(random, words...))
		}
		return text.String()
	})
}

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// length draws a size with the given median and a long tail, which a session
// with little room left goes without.
func (a *author) length(median int) int {
	n := int(float64(median) * math.Exp(a.random.NormFloat64()))
	return max(1, min(n, poolSize/4, int(max(a.room()/2, 200))))
}

func (a *author) code(median int) string  { return a.slice(codeText(), a.length(median)) }
func (a *author) prose(median int) string { return a.proseOf(a.length(median)) }
func (a *author) proseOf(size int) string { return a.slice(proseText(), size) }

// slice returns at least size bytes of whole lines.
func (a *author) slice(pool string, size int) string {
	lineAfter := func(at int) int { return at + strings.IndexByte(pool[at:], '\n') + 1 }
	start := lineAfter(a.random.IntN(poolSize / 2))
	return strings.TrimSpace(pool[start:lineAfter(start+size)])
}
