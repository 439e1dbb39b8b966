package table

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/read/heading"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/preview"
)

var (
	contingency = regexp.MustCompile(`^\+? ?([\d.,]+ ?% )?(conting[eè]nc(y|ia)|(safety )?margin|予備)` +
		`( ?\(.*\)|:? \+?[\d.,]+ ?%)?:?$`)
	factorWords = regexp.MustCompile(`conting|margin|marge|fa[ck]tor|multipl|overhead|buffer|` +
		`reserve|safety|allowance|headroom|fudge|uncertainty$|efficiency$|scale.?up|` +
		`scal(e|ed|ing) (to|by)|^(add|plus|allow|extra|\+) ?\d|予備|係数|倍`)
	namesMargin = regexp.MustCompile(`(?i)conting|\bmarg[ei]n\b|safety|予備`)
	countWords  = regexp.MustCompile(`^(number|no\.|#) of |^ensemble size\b|` +
		`^(replica|repeat|repetition|year|month|member|seed)s($|:| per | \d)`)
	percentage = regexp.MustCompile(`([\d.,]+) ?%|\(%\) ([\d.,]+)$`)
	// factor is a row's last number, or one that starts a note such as "×2 for both isotopes".
	factor = regexp.MustCompile(
		`^(x|× ?|times |multipl\w+ [a-z ]*by )([\d.,]*\d)|(?:^|[ (])(x|× ?)?([\d.,]+)( ?[x×])?\)?$`)

	one, hundred = exact.Int(1), exact.Int(100)
)

// takeMargin reads a row that adds a percentage to the others. One that only might is a question.
func (t *table) takeMargin(r *row, above sums) bool {
	said, name := t.answerOf(r), typed.Normal(r.name)
	isJob := r.has(plankey.Store) && r.has(plankey.Volume) ||
		r.has(wayKeys...) && r.has(sizeKeys...) ||
		r.numbers() > 2 && !contingency.MatchString(name)
	isSentence := len(r.Filled()) == 1 && len(strings.Fields(r.text())) > 8
	if t.Whole || t.words.Kind != heading.Jobs || isJob || isSentence && !t.isMarginInWords(r) ||
		said == preview.Keep || said == preview.Skip {
		return false
	}
	var own, sum exact.Num
	if total := max(t.find(plankey.Total), t.find(plankey.Cost)); total >= 0 {
		if sum = above.sum[total]; !strings.Contains(r.At(total), "%") {
			own = r.amounts[total]
		}
	}
	if r.label >= partlyTotal && len(r.Filled()) > 1 {
		// "Total with 10% margin" stays a total, and says its own.
		if m := percentage.FindStringSubmatch(name); m != nil && factorWords.MatchString(name) {
			r.margin, _ = typed.Decimal(m[1])
		}
		return false
	}
	percent, sure := t.marginOf(r, own, sum)
	if percent.IsZero() && !sure {
		return false
	}
	if strings.Contains(name, "efficien") && hundred.Above(percent) {
		percent = hundred.Mul(hundred).Quo(percent).Sub(hundred).Round(2)
	}
	if r.margin = percent; !sure {
		clear(r.amounts) // They are the factor, and no total to check.
	}
	if !sure && said != preview.Factor {
		t.stop(r, -1, r.String()+" may be a factor on the other rows.",
			rowsAre(fmt.Sprintf("add %s%%", percent), preview.Factor, r), leaveRow(r), countRow(r))
	}
	return true
}

// marginOf gives the percentage that a row would add, and whether it surely does. own is the row's
// total, and sum that of the rows above it.
func (t *table) marginOf(r *row, own, sum exact.Num) (percent exact.Num, sure bool) {
	name, text := typed.Normal(r.name), typed.Normal(r.text())
	named, plain := factorWords.MatchString(name), contingency.MatchString(name)
	if m := percentage.FindStringSubmatch(text); m != nil {
		// "5% CO2" names a run, and "Overhead (5%)" with its own total can stand as a row.
		isShare := r.has(plankey.Total) && t.hasOne(func(c column) bool {
			return len(c.cells) > 1 && c.all(percentage.MatchString)
		}) && !strings.Contains(r.fields[plankey.Total], "%")
		if plain || own.IsZero() && (named || statesMargin.MatchString(text) ||
			len(r.Filled()) > 1 && !isShare && (t.fillsAmount(r) || strings.Contains(text, "+"+m[0]))) {
			percent, _ = typed.Decimal(m[1] + m[2])
		}
		return percent, plain
	}
	m := factor.FindStringSubmatch(text)
	if m == nil || r.has(wayKeys...) && r.numbers() > 1 {
		return percent, false
	}
	n, _ := typed.Decimal(m[2] + m[4])
	isBelow := func(times int64) bool { return sum.Above(own.Mul(exact.Int(times))) }
	small := own.IsZero() || isBelow(50)
	// Among whole numbers of hours, a small fraction stands out.
	isOdd := !n.IsInt() && r.numbers() > 0 && small && sum.IsInt() && !own.Above(n)
	likeFactor := isOdd || !own.IsZero() && isBelow(1000) ||
		named && (small || !n.IsInt() || strings.HasSuffix(name, "factor"))
	switch {
	case n.Above(one) && (exact.Int(5).Above(n) && likeFactor || m[1]+m[3]+m[5] != "" ||
		countWords.MatchString(name) && (small || strings.Contains(name, " "))):
		percent = n.Sub(one).Mul(hundred)
	case (named || isOdd) && one.Above(n):
		percent = n.Mul(hundred)
	case named && small && !n.Above(hundred):
		percent = n
	case plain && !sum.IsZero() && !r.has(wayKeys...):
		if share := own.Quo(sum).Mul(hundred); share.Round(6).Equal(share.Round(1)) {
			return share.Round(1), true
		}
	}
	return percent, false
}

// setContingency gives each pool its rows' margin: the one below them, or else one above all.
// A plan has one margin for each pool, so one for only some of its rows is a question.
func (s *Reading) setContingency() {
	margins := map[string]*row{} // by pool
	for _, t := range s.tables {
		below := &row{}
		rows := where(t.rows, func(r *row) bool { return r.counted || !r.margin.IsZero() })
		if len(rows) > 0 && !rows[0].counted {
			below = rows[0]
		}
		for i, r := range slices.Backward(rows) {
			if r.kind == marginRow && i+1 < len(rows) && rows[i+1].kind == marginRow {
				// Two factors in a row multiply.
				r.margin = r.margin.Add(r.withMargin(below.margin))
			}
			if !r.counted {
				below = r
			} else if !r.has(plankey.Store) {
				s.joinMargin(margins, r, below)
			}
		}
	}
	same := func(a, b *row) bool { return a.margin.Equal(b.margin) }
	alike := len(slices.CompactFunc(slices.Collect(maps.Values(margins)), same)) == 1
	for _, pool := range slices.Sorted(maps.Keys(margins)) {
		if key, r := "contingency", margins[pool]; !r.margin.IsZero() {
			if !alike {
				key += pool
			}
			s.Out.Set(key, intake.NumberText(r.margin)+"%")
			s.Out.Say(0, "%s", r.at("The contingency is %s%%.", r.margin))
		}
	}
}

// joinMargin gives a row the margin of another, and makes that its pool's.
func (s *Reading) joinMargin(margins map[string]*row, r, from *row) {
	r.margin = from.margin
	other := margins[r.pool]
	if other == nil || other.margin.IsZero() {
		margins[r.pool] = from
	}
	if on := margins[r.pool]; other != nil && !other.margin.Equal(r.margin) && s.answerOf(on) == "" {
		s.stop(on, -1, "This contingency is for only some rows, and a plan has one for each budget.",
			rowsAre("add it to all", preview.Factor, on), countRow(on), leaveRow(on))
	}
}

func (r *row) withMargin(n exact.Num) exact.Num { return n.Add(n.Mul(r.margin).Quo(hundred)) }
