// Package result is what every calculator returns and every view draws: figures,
// the steps behind them, the form as it was read, and problems by field.
package result

import (
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/scenario"
	"github.com/corehours/corehours/calc/unit"
)

// A Result answers one scenario. Treat it as read-only: results share rows.
type Result struct {
	About About
	// Headlines are the answer in large type: one job's total, or what a request asks of each
	// pool. There are none while a field that they depend on is in error.
	Headlines []Figure
	// IsRequest tells a plan that will be handed in from one job that is only being priced.
	// A request's Headlines are Asked, and Totals are the exact figures beneath them: one
	// for each, unless a second unit sums them. Asked is set for one job too.
	IsRequest     bool
	Asked, Totals []Figure
	// Unshown are figures that Figures lists, and that stand in no list on the screen.
	Unshown []Figure
	// Summary holds the figures that stand beside the headlines, and Steps their working.
	Summary []Figure
	Steps   []Step
	Rows    []Row
	// Pools are a rate card's totals, one for each budget that the rows draw on.
	Pools    []Pool
	Sections []Section
	// Scalings has each set of measurements that could be read.
	Scalings []Scaling

	Title string
	Intro Text
	// Machines has the plan's own first, even if no row is on it. Only a rate card has any.
	Machines []Machine
	Groups   []Group
	Values   []NamedValue
	Schedule Schedule
	// Periods are those that rows name, in their natural order. That of no name is last.
	Periods []Period
	Stores  []Store
	// Renewal says that the budget is the last grant, to which the plan is not charged.
	Renewal bool

	// Paces are there for each pool with a grant and dates, with rows or without. Exchanges are for
	// each with a second unit.
	Paces     []Pace
	Exchanges []Exchange
	// Proposal is how a plan is to be written up.
	Proposal Proposal
	// Statement is the answer of a model that prices no rows, in the sentences of a proposal.
	Statement []string
	// Assumptions are the things that the source does not say and this answer depends on.
	Assumptions      []string
	Warnings, Errors []Problem
}

// A Figure is one named number of the answer.
type Figure struct {
	Name  string // as in eval --json and data-figure
	Label string
	Value exact.Num
	Unit  unit.Unit
}

// Text is the figure for display, with its unit.
func (f Figure) Text() string { return f.Unit.After(f.Value.Text()) }

// A Problem is a warning or an error. Field is a link key, such as cores.2.
type Problem struct {
	Field, Message string
	Code           Code
	// Fact is the Message of a broken limit without its advice, for a reader who cannot change the
	// plan.
	Fact string
}

// A Row is one row of the scenario. Keys and figure names in it lack the row's
// suffix, which scenario.Key adds.
type Row struct {
	Fields []Field
	// Figures is empty while the row is in error. The first is the row's own answer.
	Figures []Figure
	Steps   []Step
	Notes   []string
	// Share is the row's part of its pool's subtotal, in percent, if HasShare.
	Share    exact.Num
	HasShare bool
	// Job is set for a rate card's row that is not in error.
	Job *Job
	// Coefficients are the card's, at the values in force for this row.
	Coefficients []Coefficient
	// Unshown are figures that rest on what the user has not said. Result.Figures has them, and
	// views leave them out.
	Unshown []Figure

	// The rest is for a rate card's rows, and is set even while they are in error.
	Name string
	Way  Way
	// Machine, Group and Pool are indices of the result's lists. The last two may be −1.
	Machine, Group, Pool int
	// Months are zero where the row gives none.
	Months   Months
	Optional bool
	// Tier is where the row's volume or output is kept, in the writer's word.
	Tier                      string
	Why, Code, Problem, Basis Text
}

// Figures lists every figure once, the rows' with their suffixes.
func (r Result) Figures() []Figure {
	all := slices.Concat(r.Headlines, r.Totals, r.Summary, r.Asked, r.Unshown)
	for _, pool := range r.Pools {
		all = append(all, pool.Figures()...)
	}
	short := r.shortNames(all)
	for _, section := range r.Sections {
		all = append(append(all, section.Figures...), section.Tabled...)
		short = append(short, r.shortNames(section.Figures)...)
	}
	all = append(all, short...)
	for i, row := range r.Rows {
		for _, figure := range slices.Concat(row.Figures, row.Unshown) {
			figure.Name = scenario.Key(figure.Name, i)
			all = append(all, figure)
		}
	}
	seen := make(map[string]bool, len(all))
	return slices.DeleteFunc(all, func(f Figure) bool {
		repeated := seen[f.Name]
		seen[f.Name] = true
		return repeated
	})
}

// Figure finds a figure by name.
func (r Result) Figure(name string) (Figure, bool) {
	for _, figure := range r.Figures() {
		if figure.Name == name {
			return figure, true
		}
	}
	return Figure{}, false
}

// shortNames gives figures again without their pool's name, where its machine has no other,
// and without their machine's, where the plan draws on no other.
func (r Result) shortNames(figures []Figure) (short []Figure) {
	for _, p := range r.Pools {
		pool, machine := p.Suffix, ""
		if at := strings.Index(pool, "@"); at >= 0 {
			pool, machine = pool[:at], pool[at:]
		}
		var endings []string
		if !slices.ContainsFunc(r.Pools, func(o Pool) bool {
			return o.Machine == p.Machine && o.ID != p.ID
		}) {
			endings = append(endings, machine)
		}
		if !slices.ContainsFunc(r.Pools, func(o Pool) bool { return o.Machine != p.Machine }) {
			endings = append(endings, pool)
		}
		if len(r.Pools) == 1 {
			endings = append(endings, "")
		}
		for _, figure := range figures {
			name, found := strings.CutSuffix(figure.Name, p.Suffix)
			for i := 0; found && i < len(endings); i++ {
				if figure.Name = name + endings[i]; endings[i] != p.Suffix {
					short = append(short, figure)
				}
			}
		}
	}
	return short
}

// Short is the figure as the screen shows it, with its unit.
func (f Figure) Short() string { return f.Unit.After(f.Value.Short()) }
