package wording

import "testing"

func TestReportsPushed(t *testing.T) {
	testMarked(t, func(text string) (string, bool) { return Reply(text).Reports(Pushed) }, []markedCase{
		{"bare", "«Pushed.»"},
		{"after a commit", "«The rounding is committed and pushed to `fix/cart`.»"},
		{"a pronoun", "«I committed the fix and pushed it.»"},
		{"the work", "«I've pushed the two commits to `fix/cart`.»"},
		{"anything, to a remote", "«I pushed the new parser to origin/main.»"},
		{"passive", "«All changes have been pushed successfully.»"},
		{"passive, to a remote", "«The parser is pushed to the remote.»"},
		{"a named branch", "«The branch `fix/cart` is pushed.»"},
		{"Japanese", "«main にプッシュしました。»"},
		{"down", "I pushed the validation down into the parser."},
		{"down, after a commit", "I committed the test and pushed the change down a layer."},
		{"to a part of the code", "I pushed the work to the main thread."},
		{"a date", "I pushed the deadline to Friday."},
		{"data", "Each error is pushed to `errs`."},
		{"data, to no place", "Events are now pushed."},
		{"Japanese data", "結果を配列にプッシュしました。"},
	})
}

func TestReportsCommitted(t *testing.T) {
	testMarked(t, func(text string) (string, bool) { return Reply(text).Reports(Committed) }, []markedCase{
		{"any work", "«The migration is committed.»"},
		{"a database", "The transaction is now committed after the insert."},
		{"a Japanese database", "トランザクションをコミットしました。"},
	})
}
