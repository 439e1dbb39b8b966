package tabular

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"

	"github.com/corehours/corehours/calc/exact"
	"github.com/corehours/corehours/calc/internal/read/intake"
)

// A numberFormat is the sections of a format such as `[>=1000]0.0,"k";0`. With none, a number is
// bare.
type numberFormat []nfp.Section

func formatOf(file *excelize.File, styleID int) numberFormat {
	style, err := file.GetStyle(styleID)
	if err != nil {
		return nil
	}
	code := ""
	// These are the built-in formats of ECMA-376 that are more than digits, the East Asian ones
	// included.
	switch id := style.NumFmt; {
	case style.CustomNumFmt != nil:
		code = *style.CustomNumFmt
	case id == 9 || id == 10:
		code = "0%"
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 45 && id <= 47, id >= 50 && id <= 58:
		code = "h:mm"
	}
	parser := nfp.NumberFormatParser()
	return parser.Parse(code)
}

// isGeneral reports a format such as `General" GB"`, whose words excelize leaves out.
func (f numberFormat) isGeneral() bool {
	return slices.ContainsFunc(f.section(1), func(t nfp.Token) bool {
		return t.TType == nfp.TokenTypeGeneral
	})
}

// section gives the first whose condition holds. Those for zero and for negatives only dress the
// same unit.
func (f numberFormat) section(value float64) []nfp.Token {
	for _, section := range f {
		at := slices.IndexFunc(section.Items, func(t nfp.Token) bool {
			return t.TType == nfp.TokenTypeCondition
		})
		if at < 0 || len(section.Items[at].Parts) != 2 {
			return section.Items
		}
		parts := section.Items[at].Parts
		bound, _ := strconv.ParseFloat(parts[1].Token.TValue, 64)
		if strings.Contains(parts[0].Token.TValue, []string{"<", "=", ">"}[cmp.Compare(value, bound)+1]) {
			return section.Items
		}
	}
	return nil
}

// show writes a number with its format's scale and words, and all its digits: 0.125 under 0% is
// 12.5%. shown is the library's own text, which serves where words stand among the digits.
func (f numberFormat) show(value float64, shown string) (text string, isNumber bool) {
	// A spreadsheet keeps 15 digits, and those beyond are the noise of binary fractions.
	n, err := exact.Parse(strconv.FormatFloat(value, 'e', 14, 64))
	if err != nil {
		return strconv.FormatFloat(value, 'g', -1, 64), false
	}
	var before, after string
	words, thousands, fraction := &before, 0, false
	for _, token := range f.section(value) {
		switch token.TType {
		case nfp.TokenTypeDateTimes, nfp.TokenTypeElapsedDateTimes:
			return timeText(value), false
		case nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeDigitalPlaceHolder,
			nfp.TokenTypeGeneral, nfp.TokenTypeDenominator:
			fraction = fraction || token.TType == nfp.TokenTypeDigitalPlaceHolder
			if strings.TrimSpace(after) != "" && !fraction {
				return strings.TrimSpace(shown), false
			}
			words, after, thousands = &after, "", 0
		case nfp.TokenTypePercent:
			n, *words = n.Mul(exact.Pow10(2*len(token.TValue))), *words+token.TValue
		case nfp.TokenTypeThousandsSeparator, nfp.TokenTypeLiteral:
			// Each comma straight after the digits divides by a thousand.
			rest := token.TValue
			if words == &after && after == "" {
				rest = strings.TrimLeft(rest, ",")
			}
			thousands, *words = thousands+len(token.TValue)-len(rest), *words+rest
		case nfp.TokenTypeCurrencyLanguage:
			for _, part := range token.Parts {
				if part.Token.TType == nfp.TokenSubTypeCurrencyString {
					*words += part.Token.TValue
				}
			}
		}
	}
	if words == &before {
		before = "" // A format with no digits hides the number, which still counts.
	}
	return strings.TrimSpace(before + n.Quo(exact.Pow10(3*thousands)).String() + after), true
}

// timeText writes a number of days as a length of time, or as a date if it is later than any run
// is long.
func timeText(days float64) string {
	const longest, latest = 10_000, 3_000_000
	if days >= 0 && days < longest {
		millis := int64(days*86_400_000 + 0.5)
		return intake.ClockText(millis/1000) + strings.TrimRight(fmt.Sprintf(".%03d", millis%1000), "0.")
	}
	return time.Date(1899, time.December, 30+int(min(days, latest)), 0, 0, 0, 0, time.UTC).
		Format(time.DateOnly)
}
