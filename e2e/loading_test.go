package e2e

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/corehours/corehours/e2e/internal/rig"
)

// openHalfLoaded opens a fragment while the server holds back half of the wasm. finish sends the rest.
func openHalfLoaded(t *testing.T, fragment string) (tab *rig.Tab, finish func()) {
	t.Helper()
	files, server := rig.Files(t), rig.Serve(t)
	wasm, held := files[files.Wasm()], make(chan struct{})
	release := sync.OnceFunc(func() { close(held) })
	t.Cleanup(release)
	server.Handle(files.Wasm(), func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/wasm")
		_, _ = w.Write(wasm[:len(wasm)/2])
		_ = http.NewResponseController(w).Flush()
		<-held
		_, _ = w.Write(wasm[len(wasm)/2:])
	})
	tab = rig.NewProfile(t).NewTab()
	tab.Visit(server.URL + fragment)
	tab.Wait(`document.readyState !== "loading" &&
		Math.abs(document.querySelector("#shell-loading progress").value - 0.5) < 0.001`)
	return tab, func() {
		t.Helper()
		release()
		tab.WaitReady()
	}
}

func TestExampleShowsWhileLoadingAndDoesNotJump(t *testing.T) {
	t.Parallel()
	for fragment, total := range map[string]string{"": "13.2", "#site=titan": "120", "#v=1&site=squid": "7.6449"} {
		t.Run(fragment, func(t *testing.T) {
			tab, finish := openHalfLoaded(t, fragment)
			tab.WantFigure("total", total)
			tab.WantText("body", total)
			const places = `[...document.querySelectorAll("main input, main [data-figure]")]
				.map((e) => JSON.stringify(e.getBoundingClientRect())).join("\n")`
			before := rig.Eval[string](tab, places)
			finish()
			if after := rig.Eval[string](tab, places); after != before {
				t.Errorf("fields or figures moved from\n%s\nto\n%s", before, after)
			}
			wantTrue(t, tab, `!document.getElementById("shell-loading").checkVisibility()`)
		})
	}
}

func TestLongOtherLinksShowNoExampleNumbers(t *testing.T) {
	t.Parallel()
	for fragment, cores := range map[string]string{
		"#site=csuc&partition=std&cores=7&time=1h": "7",
		"#site=csuc&time=1h":                       "",
		"#site=ours":                               "hidden",
		"#card=%7B%7D":                             "hidden",
		"#site=csuc&z=AAAA":                        "hidden",
		"#site=csuc&cores=7%":                      "7%",
	} {
		t.Run(fragment, func(t *testing.T) {
			tab, _ := openHalfLoaded(t, fragment)
			wantTrue(t, tab, `!document.querySelector("[data-figure]") && !document.body.innerText.includes("13.2")`)
			wantTrue(t, tab, `((e) => e.checkVisibility({ visibilityProperty: true }) ? e.value : "hidden")
				(document.querySelector("[name=cores]")) === %s`, cores)
		})
	}
}

func TestALinkShowsItsOwnCardsFormWhileLoading(t *testing.T) {
	t.Parallel()
	tab, finish := openHalfLoaded(t, "#site=lumi&partition=standard&nodes=2&time=1h")
	tab.WantText("h1", "LUMI")
	tab.WantValue("partition", "standard")
	tab.WantValue("nodes", "2")
	wantTrue(t, tab, `!document.querySelector("[data-figure]")`)
	tab.Type("time", "10h")
	finish()
	tab.WantFigure("total.cpu", "2560")
}

func TestLongALaterVisitWaitsWithNoFormOrFigure(t *testing.T) {
	t.Parallel()
	server, profile := rig.Serve(t), rig.NewDiskProfile(t)
	profile.Open(server.URL).WaitOffline()
	tab := profile.NewTab()
	tab.BeforeLoad(`{ const compile = WebAssembly.compileStreaming;
		WebAssembly.compileStreaming = (file) => compile(file).then((module) =>
			new Promise((done) => (window.finish = () => done(module)))) }`)
	tab.Visit(server.URL + "#site=lumi&partition=standard&nodes=2&time=10h")
	tab.Wait(`window.finish && document.readyState === "complete"`)
	wantTrue(t, tab, `!document.querySelector("[data-figure]") && !document.querySelector("main").checkVisibility()`)
	tab.Exec(`finish()`)
	tab.WantFigure("total.cpu", "2560")
}

func TestTypingWhileLoadingSurvives(t *testing.T) {
	t.Parallel()
	tab, finish := openHalfLoaded(t, "")
	tab.Choose("partition", "std-fat")
	tab.Type("cores", "6")
	tab.Type("time", "1h"+kb.ArrowLeft)
	tab.WantFigure("total", "")
	finish()
	tab.WantFigure("total", "9")
	tab.Keys("0")
	tab.WantValue("time", "10h")
	tab.WantFigure("total", "90")
}

func TestPressWhileLoadingSurvives(t *testing.T) {
	t.Parallel()
	tab, finish := openHalfLoaded(t, "")
	tab.Press("site", "titan")
	finish()
	tab.WantFigure("total", "120")
}

func TestLongTakingOverWaitsForComposition(t *testing.T) {
	t.Parallel()
	tab := rig.NewProfile(t).NewTab()
	// The wasm is compiled, and handed over when the test says.
	tab.BeforeLoad(`{ const compile = WebAssembly.compileStreaming;
		WebAssembly.compileStreaming = (r) => compile(r)
			.then((module) => new Promise((go) => { window.handOver = () => go(module); })); }`)
	tab.Visit(rig.Serve(t).URL)
	tab.Wait(`window.handOver`)
	tab.Type("cores", "")
	rig.Call(tab, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "１"})
	wantTrue(t, tab, `(handOver(), new Promise((next) => setTimeout(next)).then(() => !window.corehoursShell))`)
	rig.Call(tab, input.InsertText, input.InsertTextParams{Text: "１０"})
	tab.WantFigure("total", "22")
}

func TestLongWasmThatCannotLoadIsAnnounced(t *testing.T) {
	t.Parallel()
	files := rig.Files(t)
	for name, handler := range map[string]http.HandlerFunc{
		"missing":      http.NotFound,
		"a login page": func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<p>Please sign in")) },
		"cut short": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/wasm")
			_, _ = w.Write(files[files.Wasm()][:100_000])
		},
	} {
		t.Run(name, func(t *testing.T) {
			server := rig.Serve(t)
			server.Handle(files.Wasm(), handler)
			tab := rig.NewProfile(t).NewTab()
			tab.AllowErrors("404")
			tab.Visit(server.URL)
			tab.WantText("#shell-failure", "could not load")
			wantTrue(t, tab, `!document.querySelector("[data-figure], [data-ready]")`)
			wantTrue(t, tab, `!document.querySelector(".answer").innerText.includes("13.2")`)

			server.Handle(files.Wasm(), nil)
			tab.Reloading(func() { tab.Click("#shell-reload") })
			tab.WantFigure("total", "13.2")
		})
	}
}

func TestLongLoadsWithAnyMediaTypeAndUserAgent(t *testing.T) {
	t.Parallel()
	files, server := rig.Files(t), rig.Serve(t)
	server.Handle(files.Wasm(), func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/octet-stream")
		_, _ = w.Write(files[files.Wasm()])
	})
	tab := rig.NewProfile(t).NewTab()
	// go-app's own loader takes this make of telephone for a robot.
	const telephone = "Mozilla/5.0 (Linux; Android 13; Cubot) Chrome/120"
	rig.Call(tab, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: telephone})
	tab.Visit(server.URL)
	tab.WaitReady()
	tab.Type("cores", "10")
	tab.WantFigure("total", "22")
}

func TestLongFirstVisitFetchesEachWasmOnceAndNothingForeign(t *testing.T) {
	t.Parallel()
	server := rig.Serve(t)
	tab := rig.NewDiskProfile(t).Open(server.URL)
	tab.WaitOffline()
	wantTrue(t, tab, `performance.getEntriesByType("resource").every((e) => e.name.startsWith(%s))`, server.URL)
	requests, files := strings.Join(server.Requests(), " "), rig.Files(t)
	if strings.Count(requests, files.Wasm()) != 1 || strings.Count(requests, files.WorkerWasm()) != 1 ||
		strings.Contains(requests, "corehours.html") {
		t.Errorf("requests: %s", requests)
	}
}
