package result

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/corehours/corehours/calc/exact"
)

// RatesFrom says whose pages a card's rates were read from. It is empty where the card does not
// say.
type RatesFrom string

// Rates are the centre's own, second-hand, or some of each.
const (
	FromCentre     RatesFrom = "centre"
	FromThirdParty RatesFrom = "third-party"
	FromBoth       RatesFrom = "both"
)

// SecondHand reports whether any rate comes from someone other than the centre.
func (r RatesFrom) SecondHand() bool { return r == FromThirdParty || r == FromBoth }

// Provenance says in a sentence whether the rates are the centre's own. It is empty where the
// card does not say.
func (a About) Provenance() string {
	switch a.RatesFrom {
	case FromCentre:
		return "The rates are from the centre's own pages."
	case FromThirdParty:
		return "The rates are second-hand. Check them with the centre."
	case FromBoth:
		return "Some of the rates are second-hand. Check them with the centre."
	}
	return ""
}

// About describes the calculator that gave a result.
type About struct {
	Site    string // the link's site key
	Name    string // short: "SQUID"
	Centre  string // "Osaka University"
	Title   string // what it calculates: "SQUID points"
	Formula string
	RowNoun string // what one row is: "job", "node type"
	Rules   []string
	Sources []Source
	Retired bool
	// Edition is the rate card's, and Newer the latest one if that is another.
	Edition, Newer string
	Origin         Origin
	Scheduler      string // slurm, pbs, torque, nqsv, or empty
	Examples       []Example
	// AnyMachine marks the calculator for a machine with no card. It has no sources, and Name is the
	// one that the user gave, if any.
	AnyMachine bool
	// Country, Programmes (those that award time here: ACCESS, EuroHPC) and GPUs (their models:
	// A100) are for finding a card.
	Country          string
	Programmes, GPUs []string
	// Keywords are makers, common names and older names, by which it is found too.
	Keywords []string
	// Forms are the layouts of its programmes' forms: incite, nhr.
	Forms []string
	// Sacct is the command that prints a project's use at this centre. Only a rate card has one.
	Sacct     Snippet
	RatesFrom RatesFrom
	// Terms explain the centre's own words.
	Terms []Term
}

// Origin says who wrote a calculator's rules down.
type Origin int

// A card ships with Corehours, is placed beside it by a centre, or travels in a link.
const (
	Shipped Origin = iota
	Hosted
	Custom
)

// A Source is a page that a rule was taken from. URL is http, https or empty.
// Date is the page's own (YYYY, YYYY-MM or YYYY-MM-DD), and empty if it has none.
// Title is fit to cite in a proposal. Note is a remark on the copy that was read, for the screen
// only.
type Source struct{ Title, URL, Date, Retrieved, Note string }

// A Term is one of a centre's own words, such as HC, with what it means.
type Term struct{ Term, Means string }

// An Example is a scenario that opens with a click. Link is a fragment.
type Example struct{ Name, Link string }

// String is the term's explanation, as a sentence.
func (t Term) String() string { return fmt.Sprintf("%s: %s.", t.Term, t.Means) }

// IsOutdated reports whether the main source was more than a year old on a day, given as
// YYYY-MM-DD. With no day, it is that on which the source was read. A source's date that gives only
// a year or a month counts from its end.
func (a About) IsOutdated(today string) bool {
	if len(a.Sources) == 0 || a.Sources[0].Date == "" {
		return false
	}
	date, today := a.Sources[0].Date, cmp.Or(today, a.Sources[0].Retrieved)
	year, err := strconv.Atoi(today[:min(4, len(today))])
	return err == nil && date+"0000-12-31"[len(date):] < strconv.Itoa(year-1)+today[4:]
}

// ShareInWords gives a row's Share in whole percents, and never as none or all unless it is.
func (r Row) ShareInWords() string {
	whole := r.Share.Round(0)
	switch {
	case !r.HasShare:
		return ""
	case whole.IsZero() && !r.Share.IsZero():
		return "This is under 1% of the subtotal."
	case whole.Equal(exact.Int(100)) && !r.Share.Equal(whole):
		return "This is over 99% of the subtotal."
	}
	return fmt.Sprintf("This is %s%% of the subtotal.", whole.Full())
}
