package sacct

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/model/award"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// A month counts from the January of year 0.
type month int32

// isDated reports whether all the jobs so far have dates, within the years that a link's usage
// may cover.
func (b *ledger) isDated() bool {
	return b.first != 0 && b.last-b.first < award.LongestYears*365*86400
}

// monthOf gives the month in which a run ended, which is when most centres book its charge.
func (b *ledger) monthOf(ended int64) month {
	if !b.isDated() {
		return 0
	}
	year, number, _ := time.Unix(ended, 0).UTC().Date()
	return month(year*12 + int(number) - 1)
}

// used gives the link keys that say what the jobs have used of an allocation, and when.
func (b *ledger) used(groups []*group) map[string]string {
	pools := map[string]map[month]exact.Num{}
	for _, g := range groups {
		suffix := b.card.Suffix(g.shape.Tariff.Pool)
		if pools[suffix] == nil {
			pools[suffix] = map[month]exact.Num{}
		}
		for m, charge := range g.charges {
			pools[suffix][m] = pools[suffix][m].Add(charge)
		}
	}
	keys := map[string]string{}
	day := func(seconds int64) string { return time.Unix(seconds, 0).UTC().Format(time.DateOnly) }
	for suffix, charges := range pools {
		total, lines := byMonth(charges)
		keys["used"+suffix] = intake.NumberText(total)
		if b.isDated() {
			keys["usage"+suffix], keys["from"], keys["as-of"] = lines, day(b.first), day(b.last)
		}
	}
	return keys
}

// byMonth writes a line for each month. It rounds the running total, so that the lines add up to
// the total.
func byMonth(charges map[month]exact.Num) (total exact.Num, text string) {
	const places = 4
	var sum exact.Num
	var lines []string
	for _, m := range slices.Sorted(maps.Keys(charges)) {
		sum = sum.Add(charges[m])
		more := intake.NumberText(sum.Round(places).Sub(total))
		lines, total = append(lines, fmt.Sprintf("%04d-%02d %s", m/12, m%12+1, more)), sum.Round(places)
	}
	return total, strings.Join(lines, "\n")
}
