package heading

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/corehours/corehours/calc/internal/model/plan/plankey"
	"github.com/corehours/corehours/calc/internal/read/intake"
	"github.com/corehours/corehours/calc/internal/read/tabular"
	"github.com/corehours/corehours/calc/internal/typed"
	"github.com/corehours/corehours/calc/preview"
)

// MostAbove is how many lines of titles and notes may stand above a header.
const MostAbove = 60

// Known counts the titles that are known, if they make a header: of two keys at least, one of them
// an amount. Beside a number it takes more, since "CPU, 1000, core-hours" is a row.
func (all Vocabularies) Known(titles []string) (known int) {
	v, keys, amounts, numbers := all.For(titles), map[string]bool{}, 0, 0
	for i, title := range titles {
		key := v.Read(title).Key
		if NamesSpace(title) && v.HasAny(titles, plankey.Store) {
			key = plankey.Volume
		}
		if key != "" && key != preview.Ignore {
			known, keys[key] = known+1, true
			if v.IsAmount(key) {
				amounts++
			}
		} else if startsWithNumber.MatchString(title) && !year.MatchString(title) {
			numbers++
			if known > 0 && i+1 < len(titles) && v.IsCostUnit(titles[i+1]) {
				return 0
			}
		}
	}
	if len(keys) < 2+min(numbers, 1) || amounts == 0 {
		return 0
	}
	return known
}

// HasAny reports whether one of some titles means one of some keys.
func (v Vocabulary) HasAny(titles []string, keys ...string) bool {
	return slices.ContainsFunc(titles, func(title string) bool {
		m := v.Read(title)
		// A tier is one of storage only beside an amount of space.
		return slices.Contains(keys, m.Key) &&
			(m.Key != plankey.Store || !m.Weak || slices.ContainsFunc(titles, func(o string) bool {
				return unitNamed(plankey.Volume, o) != "" && NamesSpace(o) ||
					v.Read(o).Key == plankey.Volume
			}))
	})
}

// NamesSpace reports whether a heading, beside one of tiers, is that of the space asked for.
func NamesSpace(title string) bool {
	before, _ := inBrackets(title)
	return intake.InList(Fold(before), "storage space size capacity amount tb gb total requested")
}

// MayListJobs reports whether a header has something to price by, or tiers of storage.
// A schedule or a scaling test is no plan.
func (all Vocabularies) MayListJobs(titles []string) bool {
	v := all.For(titles)
	has := func(keys ...string) bool { return v.HasAny(titles, keys...) }
	isTest := slices.ContainsFunc(titles, func(title string) bool { return Fold(title) == "speedup" })
	switch named := has(plankey.Name, plankey.Runs); {
	case v.Kind != Jobs, has(plankey.Store):
		return true
	case has(plankey.Time, plankey.TimePerStep, plankey.Speed, plankey.Cost, plankey.Nodes,
		plankey.Cores, plankey.GPUs):
		return named || !isTest
	default:
		return has(plankey.Total) && (named || !has(plankey.Period))
	}
}

// Separator gives that which cuts the first of some lines into the most known headings, or "" if it
// is no header.
func (all Vocabularies) Separator(lines []intake.Line) (separator string) {
	most, complete := 0, false
	for _, layout := range tabular.Layouts(lines) {
		aligned, known := layout.Separator[0] == ' ', all.Known(layout.Titles)
		switch {
		case aligned && separator != "" && (separator[0] != ' ' || complete):
		// Words of a sentence are no header, so with single spaces all must be known.
		case known > most && (layout.Separator != tabular.OneSpace || known == len(layout.Titles)):
			separator, most, complete = layout.Separator, known, known == len(layout.Titles)
		}
	}
	// A title such as "GPU node-hours requested" has only words of headings, and stands above the
	// real ones.
	if separator == tabular.OneSpace && len(lines) > 1 &&
		!hasNumber(strings.Fields(lines[1].Text)) && all.Separator(lines[1:]) != "" {
		return ""
	}
	return separator
}

// Joined makes one header of two rows, if that has no fewer known headings than either. An upper
// cell also stands over the empty ones to its right.
func (all Vocabularies) Joined(upper, lower []string) ([]string, bool) {
	v, titles, over := all.For(slices.Concat(upper, lower)), slices.Clone(upper), ""
	titles = append(titles, make([]string, max(len(lower)-len(upper), 0))...)
	for i, under := range lower {
		over, under = cmp.Or(titles[i], over), strings.Trim(under, "()[]")
		if under == over || under == "" || intake.InList(under, "- -- – — # n count") {
			over = ""
			continue
		}
		ways := []string{over + " (" + under + ")", under + " (" + over + ")", under}
		if titles[i] == "" || i+1 < len(lower) && titles[i+1] == "" && lower[i+1] != "" {
			// A word over several columns qualifies them: "Per job", "CPU".
			ways = ways[1:]
		}
		known := slices.IndexFunc(ways, func(title string) bool { return v.Read(title).Key != "" })
		if known == len(ways)-1 && !IsRemark(over) && v.Read(over).Key == "" &&
			!intake.InList(Fold(over), "perjob perrun") {
			known = 0
		}
		titles[i] = strings.TrimSpace(strings.TrimSuffix(ways[max(known, 0)], "()"))
	}
	// "Spin-up, TBD" is a row, since it has a name and tells nothing of the columns.
	alike := func(a, b string) bool { return v.Read(a) == v.Read(b) }
	isRow := all.Known(upper) > 0 && lower[0] != "" && lower[0] != upper[0] &&
		v.Read(lower[0]).Key == "" && slices.EqualFunc(titles[1:], upper[1:], alike)
	return titles, !isRow && all.Known(titles) >= max(all.Known(upper), all.Known(lower), 1)
}

// FindHeader gives the first record with known headings. With none, it is the last record
// of words above the first with a number, or −1 if the table starts with its numbers.
func (all Vocabularies) FindHeader(records []tabular.Record) (at int, known bool) {
	for i, r := range records {
		if (i <= MostAbove || r.IsFirst) && all.Known(r.Cells) > 0 {
			return i, true
		}
	}
	first := slices.IndexFunc(records, func(r tabular.Record) bool {
		return len(r.Filled()) > 1 && hasNumber(r.Cells)
	})
	if first < 0 {
		return 0, false
	}
	return first - 1, false
}

var (
	startsWithNumber = regexp.MustCompile(`^[^\pL\d]*\d[\d.,]*( \pL+|[kM])?$`)
	year             = regexp.MustCompile(`^20[23]\d$`)
)

// FindUnknown finds a table none of whose headings are known: two lines with as many cells, the
// second with a number.
func FindUnknown(lines []intake.Line) (at int, separator string) {
	for i := range min(len(lines)-1, MostAbove) {
		next := i + 1
		if tabular.IsRule(lines[next].Text) && next+1 < len(lines) {
			next++
		}
		below := tabular.Layouts(lines[next:])
		for _, header := range tabular.Layouts(lines[i:]) {
			fits := func(row tabular.Layout) bool {
				return row.Separator == header.Separator && hasNumber(row.Titles) &&
					(len(row.Titles) == len(header.Titles) ||
						len(row.Titles) == len(header.Titles)-1 &&
							strings.HasSuffix(lines[next].Text, row.Separator) ||
						next > i+1 && len(row.Titles) < len(header.Titles))
			}
			// Only cells copied from a spreadsheet are taken with no header at all.
			headed := !slices.ContainsFunc(header.Titles, startsWithNumber.MatchString) ||
				header.Separator == "\t"
			if headed && header.Separator != tabular.OneSpace && slices.ContainsFunc(below, fits) {
				return i, header.Separator
			}
		}
	}
	return 0, ""
}

func hasNumber(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool {
		_, err := typed.Decimal(strings.TrimRight(strings.TrimLeft(cell, "~≈ "), " hkM"))
		return err == nil || typed.HasTwoReadings(err)
	})
}
