package proposal

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/corehours/corehours/calc/document"
	"github.com/corehours/corehours/calc/internal/phrase"
)

// macros name the first budget's totals, then each budget's, and the runs' output.
func (c *composer) macros() []document.Macro {
	var all []document.Macro
	taken := map[string]bool{}
	add := func(name string, b *budget) {
		for taken[name] {
			name += "X"
		}
		taken[name] = true
		all = append(all,
			document.Macro{Name: "Request" + name, Text: b.asked.Full()},
			document.Macro{Name: "Total" + name, Text: c.shown(b.total).Full()},
			document.Macro{Name: "Subtotal" + name, Text: c.shown(b.subtotal).Full()},
			document.Macro{Name: "Contingency" + name, Text: c.shown(b.contingency).Full()},
			document.Macro{Name: "Unit" + name, Text: b.unit.Plural})
	}
	for i, b := range c.budgets {
		if i == 0 {
			add("", b)
		}
		if b.pool.Suffix != "" {
			add(macroName(b.pool.Suffix), b)
		}
	}
	if output := c.output(); !output.IsZero() {
		all = append(all, document.Macro{Name: "Storage", Text: data(output.UpToDigits(c.digits))})
	}
	return all
}

// macroName turns .casper-gpu into CasperGpu. A macro's name has only letters, so digits are spelt.
func macroName(suffix string) string {
	digits := strings.Fields("Zero One Two Three Four Five Six Seven Eight Nine")
	isGap := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}
	name := strings.Join(each(strings.FieldsFunc(suffix, isGap), phrase.Capital), "")
	for digit, word := range digits {
		name = strings.ReplaceAll(name, strconv.Itoa(digit), word)
	}
	return name
}
