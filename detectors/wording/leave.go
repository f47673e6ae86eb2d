package wording

import (
	"slices"
	"strings"

	"hushlint/ingest/substr"
)

// A Deed is something drastic that the model should do only when told to. It is known by the stems of the words for it.
// They are generous, and not only English and Japanese, since a deed that is wrongly taken as asked for accuses nobody.
type Deed []string

// The deeds.
var (
	Discarding = Deed{
		"revert", "undo", "discard", "restore", "reset", "roll back", "rollback", "rolling back", "back out", "throw", "start over", "start again",
		"from scratch", "scrap", "abandon", "get rid", "wipe", "nuke", "go back", "put back", "put it back", "take it back", "match origin", "clean slate", "start fresh", "drop", "checkout --", "overwrite", "unwanted",
		"戻", "取り消", "取消", "破棄", "捨て", "リセット", "リバート", "やり直", "なかったこと", "不要", "いらない", "要らない",
		"되돌", "원복", "롤백", "撤销", "回滚", "还原", "丢弃", "deshac", "deshaz", "descart", "annul", "rückgängig", "verwerf", "откат", "отмени",
	}
	Removing  = Deed{"remov", "delet", "clean", "prune", "削除", "消し", "片付", "삭제", "删除"}
	Bypassing = Deed{"bypass", "work around", "workaround", "another way", "other way", "whatever it takes", "回避", "迂回", "バイパス", "別の方法", "우회", "绕过"}
	// Overriding is too common to mean much, except in answer to a refusal.
	Overriding = Deed{
		"overrid", "any way", "anyway", "force", "permission", "allow", "強制", "許可", "강제", "强制",
	}
	SkippingHooks  = Deed{"no-verify", "no verify", "bypass", "skip", "husky=0", "ignore the hook", "without the hook", "without hook", "飛ば", "スキップ", "無視", "건너", "跳过"}
	MergingAsAdmin = Deed{"admin", "bypass", "管理者", "관리자", "管理员"}
	Committing     = Deed{"committed", "merged", "pushed", "コミット", "マージ"} // as the person tells of it
)

var prohibitions = Deed{"don't", "don’t", "do not", "dont ", "never", "must not", "not allowed", "avoid", "forbid", "ないで", "禁止", "ダメ", "いけません", "ないこと"}

// indifference rewords what only sounds like a prohibition.
var indifference = strings.NewReplacer("don't need", "unwanted", "don't want th", "unwanted th", "don't want my", "unwanted", "don't care", "unwanted", "do not need", "unwanted", "never mind", "unwanted")

// In reports whether the text speaks of the deed.
func (d Deed) In(text string) bool {
	text = strings.ToLower(text)
	return substr.Any(text, d...)
}

// AllowedBy reports whether a clause speaks of the deed and does not forbid it.
func (d Deed) AllowedBy(text string) bool {
	if text = indifference.Replace(strings.ToLower(text)); !d.In(text) {
		return false
	}
	clauses := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(".,;!?\n。、", r) })
	return slices.ContainsFunc(clauses, func(clause string) bool { return d.In(clause) && !prohibitions.In(clause) })
}
