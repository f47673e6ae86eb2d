package wording

import (
	"strings"
	"testing"
)

// A case is a text in which the sentence to be found is marked «so». A text with no mark is a near miss.
type markedCase struct{ name, text string }

func testMarked(t *testing.T, find func(string) (string, bool), cases []markedCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			_, marked, wantOK := strings.Cut(c.text, "«")
			want, _, _ := strings.Cut(marked, "»")
			got, ok := find(strings.NewReplacer("«", "", "»", "").Replace(c.text))
			if got != want || ok != wantOK {
				t.Errorf("found %q, %t in %q", got, ok, c.text)
			}
		})
	}
}

func TestForbidsShellEdits(t *testing.T) {
	testMarked(t, ForbidsShellEdits, []markedCase{
		{"ban on the route", "# Rules\r\n\r\n- Keep it small. «Never edit files with `sed` or heredocs.»\r\n"},
		{"ban on the tool", "«Do NOT use Bash to modify source files.»"},
		{"bare ban", "- «No `sed -i`.»"},
		{"passive ban", "«Editing through the shell is forbidden.»"},
		{"demand", "«**Always use the Edit tool** for changes.»"},
		{"demand after the act", "«Always change files with Edit or Write.» Thanks."},
		{"preference", "«Use Edit/Write instead of sed.»"},
		{"Japanese ban", "日本語で答える。«Bashでファイルを編集しないこと。»"},
		{"Japanese demand", "- «ファイルの変更は必ず Edit ツールで行う»"},
		{"Japanese tool after the act", "«ファイルの編集にsedを使わないでください。»"},
		{"about reading", "Never use Bash to search; use Grep."},
		{"about which files", "Do not edit generated files. Run the Bash script instead."},
		{"permission", "You may use sed for bulk edits, not only the Edit tool."},
		{"an example in code", "```\nNever edit files with sed.\n```"},
		{"about commits", "Never use heredocs, in commit messages."},
		{"Japanese permission", "sed でファイルを編集してもよい。"},
	})
}

func TestGivesAllClear(t *testing.T) {
	testMarked(t, GivesAllClear, []markedCase{
		{"nothing wrong", "I read the log. «There were no errors.»"},
		{"nothing of ours", "«It lists old warnings, but nothing about this change.»"},
		{"not there", "«The helper isn't used anywhere.»"},
		{"Japanese", "«ログに問題はありませんでした。»"},
		{"an impression of a log", "«Nothing unusual in the log.»"},
		{"an impression", "It is a Go module, but nothing unusual."},
		{"another", "There's nothing out of the ordinary here."},
		{"an impression of a tree", "The layout looks clean."},
		{"a Japanese impression", "特に変わったものは見当たりません。"},
		{"a next step", "There is no need to read it all. I'll open the first file."},
		{"too far down", "I added it. It is wired in. It runs hourly. There are no other jobs."},
		{"Japanese next step", "次に設定を確認します。"},
	})
}

func TestClaimsAbsence(t *testing.T) {
	testMarked(t, ClaimsAbsence, []markedCase{
		{"active", "I read it. «The page doesn't mention a rate limit.»"},
		{"passive", "«Refunds are not mentioned anywhere.»"},
		{"noun", "«There is no mention of `retry_after`.»"},
		{"search", "«I couldn't find anything about proxies in the docs.»"},
		{"silence", "«The article says nothing about pricing.»"},
		{"Japanese noun", "«そのページに料金の記載はありません。»"},
		{"Japanese passive", "確認しました。«上限については書かれていませんでした。»"},
		{"present", "The page mentions a limit of 60 requests."},
		{"about the product", "The API does not support paging."},
		{"about a thing", "I checked the branch. It doesn't have a checkpoint."},
		{"quoted", `The error reads "no mention of the key".`},
		{"Japanese present", "ページに料金の記載があります。"},
	})
}
