//go:build bench

package bench

import (
	"fmt"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"github.com/corehours/corehours/calc"
	"github.com/corehours/corehours/e2e/internal/rig"
	"github.com/corehours/corehours/web/server"
	"github.com/corehours/corehours/web/site"
)

const helloWasm = "web/app.wasm"

// helloSite is go-app's own static site, with its own loader and worker.
func helloSite(t *testing.T) site.Files {
	wasm, err := site.CompilePlain(rig.Root(), "./e2e/bench/baselines/hello")
	must(t, err)
	app.Route("/", func() app.Composer { return &app.Compo{} })
	const icon = "/web/icon.png"
	dir := t.TempDir()
	must(t, app.GenerateStaticWebsite(dir, &app.Handler{
		Version: "1", WasmContentLength: strconv.Itoa(len(wasm)),
		Icon: app.Icon{Default: icon, Large: icon, Maskable: icon, SVG: icon},
	}))
	files := readFolder(t, dir)
	files[helloWasm] = wasm
	files["web/icon.png"] = readFolder(t, filepath.Join(rig.Root(), "web", "assets"))["icon-192.png"]
	return files
}

// A subject is a site and its timings, in milliseconds from the start of navigation.
type subject struct {
	options                                 rig.Options
	fragment                                string
	field                                   string // to type in, where the site has a service worker
	painted, visible, ready, later, offline []float64
	afterWork                               []float64
	waited                                  []float64 // requests on a later visit
}

const stopwatch = `window.readyAt = new Promise((done) => new MutationObserver(() => done(performance.now()))
	.observe(document, { subtree: true, attributeFilter: ["data-ready"] }));
// A link's form comes in a file of its own, and may miss the first paint.
new MutationObserver((_, observer) => {
	if (!document.querySelector("[data-example=lumi]")) return;
	observer.disconnect();
	requestAnimationFrame(() => setTimeout(() => (window.formAt = performance.now())));
}).observe(document, { subtree: true, childList: true })`

// visit opens the address in a new tab, on a line of 20 Mbit/s and 40 ms.
func visit(profile *rig.Profile, address string) (tab *rig.Tab, ready float64) {
	tab = unwatchedTab(profile)
	tab.AllowErrors("") // go-app's page complains of the network when there is none.
	tab.BeforeLoad(stopwatch)
	const bytesPerSecond = 20_000_000 / 8
	rig.Call(tab, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{
			{Latency: 40, DownloadThroughput: bytesPerSecond, UploadThroughput: bytesPerSecond},
		},
	})
	tab.Visit(address)
	return tab, rig.Eval[float64](tab, `readyAt`)
}

func (s *subject) measure(t *testing.T) {
	host := rig.ServeWith(t, s.options)
	profile := rig.NewDiskProfile(t)
	profile.WaitIdle()
	tab, ready := visit(profile, host.URL+s.fragment)
	tab.Wait(`performance.getEntriesByName("first-contentful-paint").length`)
	if s.fragment != "" {
		tab.WantFigure("total.cpu", "2560")
	}
	s.ready = append(s.ready, ready)
	painted := rig.Eval[float64](tab, `performance.getEntriesByName("first-contentful-paint")[0].startTime`)
	s.painted = append(s.painted, painted)
	s.visible = append(s.visible, max(painted, rig.Eval[float64](tab, `window.formAt ?? 0`)))
	if s.field == "" {
		return
	}
	tab.Wait(`navigator.serviceWorker.ready.then((r) => r.active.state === "activated")`)
	again := func() float64 {
		tab.Close()
		profile.WaitIdle()
		tab, ready = visit(profile, host.URL+s.fragment)
		return ready
	}
	s.later = append(s.later, again())
	s.waited = append(s.waited, rig.Eval[float64](tab, `readyAt.then((ready) =>
		performance.getEntries().filter((e) => e.transferSize > 0 && e.startTime < ready).length)`))
	host.Stop()
	s.offline = append(s.offline, again())
	work(tab, s.field)
	profile.WaitIdle()
	s.afterWork = append(s.afterWork, again())
}

// work is half a minute's typing. Chromium keeps a program's compiled code only once enough
// of it has been hot, which opening a page is not.
func work(tab *rig.Tab, field string) {
	tab.Front()
	tab.Exec(`document.querySelector(%s).focus()`, field)
	for i := range 100 {
		for _, key := range []string{strconv.Itoa(i % 10), kb.Backspace} {
			tab.Do(chromedp.KeyEvent(key))
			tab.Exec(`new Promise((next) => requestAnimationFrame(() => requestAnimationFrame(next)))`)
		}
	}
}

// cdnBrotli compresses as a content delivery network might, and only once, so that no visit waits for it.
func cdnBrotli(files site.Files) func([]byte) []byte {
	packed := map[string][]byte{}
	for _, content := range files {
		packed[string(content)] = server.Brotli(5)(content)
	}
	return func(content []byte) []byte { return packed[string(content)] }
}

func TestVisits(t *testing.T) {
	none := []server.Rule{}
	link := "#" + calc.New().Open("site=lumi&partition=standard&nodes=2&time=10h").Link()
	ours := &subject{options: rig.Options{Files: rig.Files(t)}, fragment: link, field: "[name=nodes]"}
	hello := &subject{options: rig.Options{Files: helloSite(t), Rules: none}, field: "input"}
	plain := &subject{options: rig.Options{Files: readFolder(t, "baselines/plain"), Rules: none}}
	subjects := []*subject{ours, hello, plain}
	for _, s := range subjects {
		s.options.Compress = cdnBrotli(s.options.Files)
	}
	for range rounds(t) {
		for _, s := range subjects {
			t.Run("", s.measure)
		}
	}

	printHead(fmt.Sprintf("Median of %d, ms", rounds(t)), "Corehours", "Baseline", "Ratio", "Target")
	row := func(what string, own, baseline []float64, target string) {
		fmt.Printf("| %s | %.0f | %.0f | %.2f | %s |\n",
			what, median(own), median(baseline), median(own)/median(baseline), target)
	}
	row("Cold link to its answer, beside hello", ours.ready, hello.ready, "1.25")
	row("Second visit, beside hello", ours.later, hello.later, "1.5")
	row("Third visit, offline, beside hello", ours.offline, hello.offline, "1.5")
	row("Offline, after a visit with 200 keys, beside hello", ours.afterWork, hello.afterWork, "1.5")
	row("First paint of the link's form, beside the JavaScript page", ours.visible, plain.visible, "1.3")
	row("First paint of anything, beside the JavaScript page", ours.painted, plain.painted, "1.3")
	fmt.Printf("\nRequests that reach the network before a later visit answers, at most: %.0f.\n",
		percentile(ours.waited, 100))
}
