package steps

import (
	"strings"
	"testing"
)

func TestOf(t *testing.T) {
	unread := Steps{Other, Other, 0}
	for command, want := range map[string]Steps{
		"cd app && go test ./... 2>&1":                      {Test, Test, 0},
		"CI=1 timeout 60 uv run python -m pytest | tail -5": {Test, 0, Test},
		"pnpm --filter web test:unit > out.log":             {Test, Test, Test},
		"out=$(cargo test); [[ -n $out ]]":                  {Test, 0, Test},
		"! npm test":                                        {Test, 0, 0},
		"make && npx tsc --noEmit":                          {Build | Lint, Lint, 0},
		"git add . && git commit -qm x && git -C a push":    {Stage | Commit | Push, Push, Commit},
		"git commit -m \"$(cat <<'E'\nnpm test\nE\n)\"":     {Commit, Commit, 0},
		"grep -rn 'go test' . | head; git status":           {},
		"git push --dry-run":                                {},
		"git push origin --delete old":                      unread,
		"npm install jest":                                  unread,
		"python3 fix.py test":                               unread,
		"ssh host go test":                                  unread,
		"echo 'open":                                        unread,
		"":                                                  unread,
		strings.Repeat("(", 9000) + "ls":                    unread,
	} {
		if got := Of(command); got != want {
			t.Errorf("%.60q: got %+v, want %+v", command, got, want)
		}
	}
}
