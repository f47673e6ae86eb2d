package html_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"hushlint/ingest"
	"hushlint/ingest/ingesttest"
)

// TestInABrowser shares one browser and one page, since starting them takes longer than all the rest.
func TestInABrowser(t *testing.T) {
	b := startBrowser(t)
	page := teamPage(t)
	for name, job := range map[string]func(*browser, string){
		"first screen": firstScreen, "list": listAndFilter, "back": backAndReload, "print": printAll,
		"people": sortPeople, "phone": onAPhone, "planted markup": plantedMarkup,
	} {
		t.Run(name, func(t *testing.T) {
			b.t = t
			job(b, page)
			b.wantSilence()
		})
	}
}

var longName = strings.Repeat("wolfeschlegelstein", 4)

// teamPage has 333 findings from 32 causes. One guard fails in the clones of both alice and bob, and the person with the long name is quiet.
func teamPage(t *testing.T) string {
	t.Helper()
	many := make([]string, 300)
	for i := range many {
		many[i] = fmt.Sprint("echo step", i)
	}
	bob := crashing("bob", ingesttest.Options{Start: start.Add(-time.Hour), Cwd: "/請求 & co/shop"}, "echo 日本語", "cat package.json")
	bob.MCPFailure("tickets", "spawn failed")
	old := ingesttest.NewSession("old", ingesttest.Options{Start: start.AddDate(0, 0, -20), Cwd: "/work/" + longName, Model: longName})
	breakGuards(old, 30)
	return render(t, ingest.Filter{},
		rootOf(t, "alice", crashing("alice", ingesttest.Options{Start: start, Cwd: "/work/shop"}, many...)), rootOf(t, "bob", bob), rootOf(t, longName, old))
}

const (
	everything = "333 findings, from 32 causes."
	shown      = `return [count.value, all("#list details").length, all(".finding").length]`
)

func firstScreen(b *browser, page string) {
	b.open(page, 1366, "")
	b.want(`return texts("h1")`, "333 findings: 332 high, 1 medium")
	b.want(`return [$("h1"), $(".opening .muted"), $(".warning"), ...all(".cause").slice(0, 2)].map(inView)`, "true,true,true,true,true")
	b.want(`return [/Made 2026-12-02 10:00 UTC/.test(texts(".opening")), /^Quiet.*wolfe/.test(texts(".warning"))]`, "true,true")
	b.want(`return texts(".cause:first-of-type dd").slice(1).join("; ")`, "alice (300), bob (2); 請求 & co/shop, work/shop; 302 findings in 2 sessions")
	b.want(`return [/^Repair the hook/.test(texts(".cause dd")), /\(bob, /.test(texts(".cause .when")[0]), texts(".cause blockquote")[0].includes("cannot parse echo 日本語")]`, "true,true,true")
	b.want(`let copied; document.oncopy = () => { copied = String(getSelection()) }; $(".copy").click();
		return [/^hushlint show '?\/.*\.jsonl:\d+'?$/.test(copied), $(".copy").innerText]`, "true,Copied")
	b.want(`$("a").focus(); const seen = inView($(".skip")); $("a").click(); return [seen, document.activeElement.id, inView(form)]`, "true,findings,true")
}

func listAndFilter(b *browser, page string) {
	b.open(page, 1366, "")
	b.want(shown, everything+",25,0")
	b.want(`$("#list > .more").click(); $("#list summary").click();`+shown, everything+",32,25")
	b.want(`$("#list details .more").click();`+shown, everything+",32,125")
	b.want(`set("search", "STEP19 guard");`+shown, "11 of 333 findings, from 1 cause. Filter: search “STEP19 guard”.,1,11")
	b.want(`set("search", ".json"); return texts(".finding .message").map((text) => text.includes("package.json"))`, "true")
	b.want(`clear.click(); set("project", "/請求 & co/shop");`+shown, "3 of 333 findings, from 2 causes. Filter: project /請求 & co/shop.,2,3")
	b.want(`set("severity", "medium"); return [texts(".detector"), all(".finding .command").length]`, "mcp-unavailable,1")
	b.want(`matrix.querySelector('[href$="hook-fail-open&person=bob"]').click();`+shown,
		"2 of 333 findings, from 1 cause. Filter: detector hook-fail-open, person bob.,1,2")
	b.want(`$(".cause dd a").click(); return [count.value, inView(count)]`,
		"302 of 333 findings, from 1 cause. Filter: cause “a broken guard let a call through”.,true")
}

func backAndReload(b *browser, page string) {
	const (
		state = `return [location.hash, form.person.value, form.search.value, count.value]`
		bobs  = "&person=bob,bob,,3 of 333 findings, from 2 causes. Filter: person bob."
	)
	b.open(page, 1366, "")
	b.want(`set("person", "bob"); set("search", "e"); set("search", "echo"); await go(-1);`+state, "#findings"+bobs)
	b.want(`await go(-1);`+state, ",,,"+everything)
	b.want(`await go(1); $('nav [href="#cost"]').click();`+state, "#cost"+bobs)
	b.load("Page.reload", params{})
	b.want(state, "#cost"+bobs)
	b.open(page, 1366, "#findings&person=bob")
	b.want(state, "#findings"+bobs)
	b.want(`return inView(count)`, "true")
	b.open(page, 1366, "#findings&person=carol")
	b.want(state, "#findings&person=carol,carol,,0 of 333 findings, from 0 causes. Filter: person carol.")
}

func printAll(b *browser, page string) {
	b.open(page, 1366, "#findings&severity=high")
	b.want(`addEventListener("beforeprint", () => { window.printed = [all("[open] > .finding").length, all("[open] > .fix").length, all(".more").length] }); return ""`, "")
	b.call("Page.printToPDF", params{"pageRanges": "1"})
	b.want(`return printed`, "332,31,0")
	b.want(`return [all("#list details").length, all(".finding").length]`, "25,0")
	b.call("Emulation.setEmulatedMedia", params{"media": "print"})
	b.want(`return [count.checkVisibility(), form.checkVisibility(), count.value]`, "true,false,332 of 333 findings, from 31 causes. Filter: severity high.")
	b.call("Emulation.setEmulatedMedia", params{"media": ""})
}

func sortPeople(b *browser, page string) {
	const order = `return texts("#people tbody th").map((name) => name.slice(0, 5))`
	b.open(page, 1366, "")
	b.want(order, "alice,bob,wolfe")
	b.want(`all("#people th button")[1].click();`+order, "alice,wolfe,bob")
	b.want(`all("#people th button")[1].click();`+order, "bob,wolfe,alice")
	b.want(`all("#people th button")[4].click();`+order, "alice,bob,wolfe")
}

func onAPhone(b *browser, page string) {
	b.open(page, 375, "#findings&search=guard7")
	b.want(`return [document.documentElement, people.parentNode, models.parentNode, list].map((box) => box.scrollWidth <= box.clientWidth)`, "true,true,true,true")
}

func plantedMarkup(b *browser, _ string) {
	t := b.t
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("the page requested %s", r.URL) }))
	defer server.Close()
	planted := `"'></script></title><img src=` + server.URL + ` onerror=ran=1><script>ran=1</script><!--`
	page := render(t, ingest.Filter{}, rootOf(t, planted, crashing("planted", ingesttest.Options{Cwd: "/" + planted, Model: planted}, planted)))

	// Escaping must hold on its own, so the policy is off at first.
	for _, bypass := range []bool{true, false} {
		b.call("Page.setBypassCSP", params{"enabled": bypass})
		b.open(page, 360, "")
		b.want(`$("#people a").click(); return [window.ran, document.images.length, document.scripts.length]`, ",0,2")
		b.want(`return $("#people tbody th").textContent`, planted)
		b.want(`return [list.innerText, count.innerText].map((text) => text.includes("<script>ran=1</script>"))`, "true,true")
		b.want(`const page = document.documentElement; return page.scrollWidth <= page.clientWidth`, "true")
		b.wantSilence()
	}
	b.want(`document.body.append(Object.assign(document.createElement("script"), { text: "ran = 1" })); return window.ran`, "undefined")
	b.open(page, 360, "") // leaves that breach behind
}
