package steps

import (
	"strings"
	"testing"
)

func TestOf(t *testing.T) {
	unread := Steps{Other, Other, 0, 0}
	for command, want := range map[string]Steps{
		"cd app && go test ./... 2>&1":                      {Test, Test, 0, 0},
		"CI=1 timeout 60 uv run python -m pytest | tail -5": {Test, 0, Test, 0},
		"pnpm --filter web test:unit > out.log":             {Test, Test, Test, 0},
		"out=$(cargo test); [[ -n $out ]]":                  {Test, 0, Test, 0},
		"! npm test":                                        {Test, 0, 0, 0},
		"make && npx tsc --noEmit":                          {Build | Lint, Lint, 0, 0},
		"git add . && git commit -qm x && git -C a push":    {Stage | Commit | Push, Push, Commit, 0},
		"git commit -m \"$(cat <<'E'\nnpm test\nE\n)\"":     {Commit, Commit, 0, 0},
		"grep -rn 'go test' . | head; git status":           {},
		"git push -q && git push mirror":                    {Push, Push, Push, Push},
		"git push --dry-run":                                {},
		"git push origin --delete old":                      unread,
		"git push -u origin fix/v2 --follow-tags":           {Push, Push, 0, 0},
		"git push origin v1.2.0":                            unread,
		"git push origin tag stable":                        unread,
		"git push --tags":                                   unread,
		"git push origin refs/tags/stable":                  unread,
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
