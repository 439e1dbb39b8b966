package card

import (
	"slices"
	"sort"
	"strings"

	"github.com/goccy/go-json/jsontext"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/result"
	"github.com/corehours/corehours/calc/unit"
)

// MaxBytes is the limit on the size of a card.
const MaxBytes = 1 << 20

// Read reads a card's JSON. It returns either the card or its problems, in order of line.
func Read(text string) (*Card, []Problem) {
	if len(text) > MaxBytes {
		return nil, []Problem{{Line: 1, Message: "The card is past the limit of 1 MiB."}}
	}
	root, problem := parseTree(strings.TrimPrefix(text, "\uFEFF"))
	if problem != nil {
		return nil, []Problem{*problem}
	}
	var r reader
	if format := r.need(root, "format"); format != nil &&
		(format.kind != jsontext.KindNumber || format.text != "1") {
		r.fail(format, "This Corehours reads cards of format 1. Write 1, or get a newer release.")
		return nil, r.problems
	}
	c := &Card{MemoryUnit: unit.GiB}
	r.object(root, func() {
		r.about(root, c)
		r.pools(r.need(root, "pools"), c)
		r.coefficients(root.get("coefficients"), c)
		r.courses(root.get("courses"), c)
		r.pacing(root.get("pacing"), c)
		r.partitions(root, c)
		r.script(root.get("script"), c)
		r.routes(root.get("routes"), c)
		for _, n := range r.list(root.get("examples"), 0, 100) {
			c.Examples = append(c.Examples, r.example(n))
		}
	})
	if len(r.problems) > 0 {
		sort.SliceStable(r.problems, func(a, b int) bool {
			return r.problems[a].Line < r.problems[b].Line
		})
		return nil, r.problems
	}
	return c, nil
}

func (r *reader) about(root *node, c *Card) {
	r.text(root.get("$schema"), new(string))
	r.name(r.need(root, "id"), &c.ID)
	r.name(r.need(root, "edition"), &c.Edition)
	r.text(r.need(root, "name"), &c.Name)
	r.text(root.get("centre"), &c.Centre)
	c.Title = c.Name
	r.text(root.get("title"), &c.Title)
	r.text(root.get("formula"), &c.Formula)
	r.flag(root.get("retired"), &c.Retired)
	r.oneOf(root.get("scheduler"), &c.Scheduler, "slurm", "pbs", "torque", "nqsv")
	r.flag(root.get("job-totals"), &c.JobTotals)
	r.flag(root.get("nodes-only"), &c.NodesOnly)
	r.unit(root.get("memory-unit"), &c.MemoryUnit, "GiB", "MiB", "GB")
	r.unit(root.get("usage-unit"), &c.UsageUnit)
	r.text(root.get("country"), &c.Country)
	r.entries(root.get("programmes"), &c.Programmes, r.text)
	r.entries(root.get("forms"), &c.Forms, r.name)
	r.entries(root.get("keywords"), &c.Keywords, r.text)
	r.entries(root.get("gpu-models"), &c.GPUs, r.text)
	r.entries(root.get("rules"), &c.Rules, r.text)
	r.oneOf(root.get("rates-from"), (*string)(&c.RatesFrom), string(result.FromCentre),
		string(result.FromThirdParty), string(result.FromBoth))
	for _, n := range r.list(root.get("terms"), 0, 20) {
		var term result.Term
		r.object(n, func() {
			r.text(r.need(n, "term"), &term.Term)
			r.text(r.need(n, "means"), &term.Means)
		})
		c.Terms = append(c.Terms, term)
	}
	for _, n := range r.list(r.need(root, "sources"), 1, 20) {
		var source result.Source
		r.object(n, func() {
			r.text(r.need(n, "title"), &source.Title)
			r.address(n.get("url"), &source.URL)
			r.date(n.get("date"), &source.Date)
			r.date(n.get("retrieved"), &source.Retrieved)
			r.text(n.get("note"), &source.Note)
		})
		c.Sources = append(c.Sources, source)
	}
}

func (r *reader) pools(list *node, c *Card) {
	seen := map[string]bool{}
	for _, n := range r.list(list, 1, 10) {
		var pool Pool
		r.object(n, func() {
			r.unique(r.need(n, "id"), &pool.ID, seen)
			pool.Label = pool.ID
			r.text(n.get("label"), &pool.Label)
			r.unit(r.need(n, "unit"), &pool.Unit)
			r.flag(n.get("side"), &pool.Side)
			if pool.Side && len(c.Pools) == 0 {
				r.fail(n.get("side"),
					"The first pool is the main budget, so it cannot be a side pool. Move it down the list.")
			}
		})
		pool.ID = strings.ToLower(pool.ID)
		c.Pools = append(c.Pools, pool)
	}
}

func (r *reader) coefficients(list *node, c *Card) {
	seen := map[string]bool{}
	for _, n := range r.list(list, 0, 5) {
		var k Coefficient
		r.object(n, func() {
			r.unique(r.need(n, "key"), &k.Key, seen)
			if k.Key != "" && !freeKey(k.Key) {
				r.fail(n.get("key"),
					"Links use this key for something else. Choose another, in lower case with no full stop.")
			}
			r.text(r.need(n, "label"), &k.Label)
			r.number(r.need(n, "value"), &k.Value)
			r.positive(n.get("usual-min"), &k.UsualMin)
			r.positive(n.get("usual-max"), &k.UsualMax)
			r.text(n.get("note"), &k.Note)
		})
		c.Coefficients = append(c.Coefficients, k)
	}
}

// freeKey refuses the keys that links had when the format was released. The list never grows:
// a card's own coefficient wins over a key added since, so that a stored card stays valid.
func freeKey(key string) bool {
	taken := strings.Fields(`v z check site edition card link title contingency round budget used
		rate timings timings-kind timings-row name type partition priority nodes cores gpus memory
		disk volume time steps runs period pu slots hs06 cpus vac`)
	return key == strings.ToLower(key) && !strings.Contains(key, ".") &&
		!strings.HasPrefix(key, "ui-") && !slices.Contains(taken, key)
}

func (r *reader) courses(n *node, c *Card) {
	r.object(n, func() {
		c.Courses = &Courses{}
		r.unit(r.need(n, "currency"), &c.Courses.Currency)
		r.number(r.need(n, "tax-percent"), &c.Courses.TaxPercent)
		var previous Course
		for _, item := range r.list(r.need(n, "list"), 1, 20) {
			var course Course
			r.object(item, func() {
				r.positive(r.need(item, "amount"), &course.Amount)
				r.number(r.need(item, "price"), &course.Price)
			})
			if previous.Amount.Above(course.Amount) {
				r.fail(item, "List the courses from the smallest to the largest.")
			}
			c.Courses.List, previous = append(c.Courses.List, course), course
		}
	})
}

func (r *reader) example(n *node) Example {
	example := Example{Path: n.path(), Line: n.line}
	r.object(n, func() {
		r.text(r.need(n, "name"), &example.Name)
		if link := r.need(n, "link"); r.is(link, jsontext.KindString,
			"This must be a link's keys in quotation marks.") {
			example.Link = link.text
		}
		r.flag(n.get("listed"), &example.Listed)
		// These two are for whoever reads the JSON.
		r.flag(n.get("published"), new(bool))
		r.text(n.get("note"), new(string))
		expect := r.need(n, "expect")
		if !r.is(expect, jsontext.KindBeginObject, `This must be an object, such as {"total": 12}.`) {
			return
		}
		if len(expect.children) == 0 || len(expect.children) > 20 {
			r.fail(expect, `Name from 1 to 20 figures, such as {"total": 12}.`)
			return
		}
		for _, figure := range expect.children {
			example.Expect = append(example.Expect, r.expectation(figure))
		}
	})
	return example
}

// expectation reads 13.2, "1/3", or "~716.23" for a figure that the centre prints rounded.
func (r *reader) expectation(n *node) Expectation {
	e := Expectation{Figure: n.key}
	var text string
	text, e.Rounded = strings.CutPrefix(n.text, "~")
	_, fraction, _ := strings.Cut(text, ".")
	e.Places = min(len(fraction), 40)
	var err error
	e.Value, err = exact.Parse(text)
	if err != nil {
		r.fail(n, `This must be a number, such as 13.2, "1/3", or "~716.23" for a rounded one.`)
	}
	return e
}
