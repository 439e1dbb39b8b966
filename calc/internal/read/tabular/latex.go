package tabular

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/corehours/corehours/calc/internal/read/intake"
)

// braces matches a group in braces, with others inside it to some depth.
func braces(depth int) string {
	if depth == 0 {
		return `\{[^{}]*\}`
	}
	return `\{(?:[^{}]|` + braces(depth-1) + `)*\}`
}

const (
	environment = `\{(?:tabular[x*y]?|longtable|tblr)\}`
	option      = `(?:\[[^]]*\])?`
)

var (
	group = braces(5)
	// An argument may have optional ones before it. One character needs no braces.
	argument = `(?:\s*\[[^]]*\]|\s*\([^)]*\))*\s*(?:` + group + `|\S)`

	latexDisabled = regexp.MustCompile(
		`(?s)\\iffalse\b.*?\\(fi|else)\b|\\begin\{comment\}.*?\\end\{comment\}`)
	latexBegin = regexp.MustCompile(`\\begin` + environment)
	latexTable = regexp.MustCompile(`(?s)\\begin(?:\{tabular[x*y]\}` + argument + `|` + environment +
		`)` + argument + `(.*?)(?:\\end` + environment + `|$)`)
	// A tabular of one column only breaks a cell into lines.
	latexLines = regexp.MustCompile(
		`\\begin\{tabular\}` + option + `\{(?:@\{\})?[lcr](?:@\{\})?\}([^&]*?)\\end\{tabular\}`)
	latexCaption  = regexp.MustCompile(`\\caption(?:of\{table\}|\*)?` + option + `\s*(` + group + `)`)
	latexFloatEnd = regexp.MustCompile(`\\end\{table\}|\\caption`)
	latexNote     = regexp.MustCompile(`^(\^|Partition: |Priority: )`)
	// A cell ends at an & or a \\ that stands outside braces.
	latexCell = regexp.MustCompile(
		`^((?:` + group + `|[^&\\]|\\[^\\])*)(&|\\\\\*?` + option + `|\\?$)`)
	latexSpan = regexp.MustCompile(`\\multi(column|row)\s*` + option + `\{?\s*(-?\d{1,3})`)

	latexEscape    = regexp.MustCompile(`\\[\\&%$#_{}]`)
	latexUnprinted = regexp.MustCompile(`\\(?:multi(?:column|row)` + argument + argument + option +
		`|(?:(?:top|mid|bottom)rule|addlinespace|makecell|thead|shortstack|footnotemark)\b\*?\s*` +
		option + `|(?:cline|hhline|cmidrule|(?:row|cell|text)?color|label|caption|footnote|tnote|cite|` +
		`[hv]space|noalign|begin|end|SetCell|SetRow)\b\*?` + argument + `)`)
	// Our own export gives a character, and then its code.
	latexGlyph  = regexp.MustCompile(`\\(?:Glyph|Japanese)(` + group + `)` + group)
	latexAccent = regexp.MustCompile("\\\\[`'^~=\"]\\{?\\\\?[A-Za-z]|" + `\\[rvc][ {][A-Za-z]`)
	latexToken  = regexp.MustCompile(`\\(?:[a-zA-Z]+\*?\s*|.)|[{}$~]`)
	latexPower  = regexp.MustCompile(`(\d)\s*[×·]\s*10\^(-?\d+)`)
)

// latexStyles are the commands that print nothing of their own.
const latexStyles = "textbf textit textrm textsf texttt textsc textnormal emph mathbf mathrm " +
	"mathit bm boldmath text mbox num si unit SI qty underline bf it em rm bfseries itshape small " +
	"scriptsize footnotesize centering raggedright raggedleft arraybackslash allowbreak hline " +
	"endhead endfirsthead endfoot endlastfoot nopagebreak relax noindent par item smallskip " +
	"medskip ! - { } $"

var (
	latexSymbols = map[string]string{
		"times": "×", "cdot": "·", "approx": "≈", "sim": "~", "sum": "∑", "Sigma": "∑",
		"mu": "μ", "textmu": "μ", "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ",
		"dagger": "†", "dag": "†", "ddagger": "‡", "ddag": "‡", "ast": "*", "star": "*",
		"sout": "~~", "st": "~~", "cancel": "~~", // As in Markdown, for what is struck out.
		"textbackslash": `\`, "textbar": "|", "textless": "<", "textgreater": ">",
		"textasciitilde": "~", "textasciicircum": "^", "textsuperscript": "^",
		"textquotesingle": "'", "textquotedbl": `"`, "textasciigrave": "`",
		"hour": "h", "minute": "min", "second": "s", "day": "d", "percent": "%", "per": "/",
		"nano": "n", "micro": "μ", "kilo": "k", "mega": "M", "giga": "G", "tera": "T", "byte": "B",
	}
	latexAccents = map[byte]string{
		'`': "\u0300", '\'': "\u0301", '^': "\u0302", '~': "\u0303", '=': "\u0304", '"': "\u0308",
		'r': "\u030A", 'v': "\u030C", 'c': "\u0327",
	}
)

// IsLaTeX reports whether a line starts a LaTeX table, or is a row of one.
func IsLaTeX(text string) bool {
	text = strings.TrimSpace(text)
	isRow := strings.Contains(text, "&") &&
		(strings.HasSuffix(text, `\\`) || strings.HasSuffix(text, `\tabularnewline`))
	return !strings.HasPrefix(text, "%") && (isRow || latexBegin.MatchString(text))
}

// ReadLaTeX gives the rows of each tabular environment, or rows that were copied without theirs.
// A table's caption or the line above it, and the notes under it, are rows of one cell.
func ReadLaTeX(lines *intake.Lines) Sheet {
	source, err := gather(lines, func(text string) string {
		text, _, _ = strings.Cut(latexEscape.ReplaceAllStringFunc(text, hidden), "%")
		return strings.NewReplacer(`\tabularnewline`, `\\`, hidden(`\\`), `\\`).Replace(text)
	})
	source = latexDisabled.ReplaceAllStringFunc(source, onlyBreaks)
	source = latexLines.ReplaceAllString(source, "{$1}")
	g := grid{Sheet: Sheet{Err: err}, line: 1}
	tables := latexTable.FindAllStringSubmatchIndex(source, -1)
	if tables == nil {
		g.latexRows(source)
	}
	from, line := 0, 1
	for i, at := range tables {
		above, body, below := source[from:at[0]], source[at[2]:at[3]], source[at[1]:]
		if i+1 < len(tables) {
			below = source[at[1]:tables[i+1][0]]
		}
		first := line + strings.Count(source[from:at[2]], "\n")
		from, line = at[1], line+strings.Count(source[from:at[1]], "\n")
		g.line = max(first-1, 1)
		g.addNote(latexTitle(above, body, below))
		g.line, g.starts = first, true
		g.latexRows(body)
		inFloat := strings.Contains(below, `\end{table`)
		for note := range strings.Lines(below) {
			text := latexText(note)
			inFloat = inFloat && !latexFloatEnd.MatchString(note)
			if inFloat && !strings.Contains(text, `\`) || latexNote.MatchString(text) {
				g.addNote(text)
			}
		}
	}
	return g.Sheet
}

func onlyBreaks(text string) string { return strings.Repeat("\n", strings.Count(text, "\n")) }

func (g *grid) addNote(text string) {
	g.addCell(text, 1, 1)
	g.endRow()
}

// latexTitle finds the caption in a table's float, or else gives the last words above the table.
func latexTitle(above, body, below string) string {
	above = above[max(strings.LastIndex(above, `\end{table`), 0):]
	rest, _, ends := strings.Cut(below, `\end{table`)
	if ends && !strings.Contains(rest, `\begin{table}`) {
		body += rest
	}
	if caption := latexCaption.FindStringSubmatch(above + body); caption != nil {
		return latexText(caption[1])
	}
	above = strings.TrimRight(strings.TrimSuffix(above, `\noindent`), " \n")
	return latexText(above[strings.LastIndexByte(above, '\n')+1:])
}

func (g *grid) latexRows(body string) {
	for body != "" && g.Err == nil {
		m, spans := latexCell.FindStringSubmatch(body), map[string]int{}
		for _, span := range latexSpan.FindAllStringSubmatch(m[1], 2) {
			spans[span[1]], _ = strconv.Atoi(span[2])
		}
		body, g.line = body[len(m[0]):], g.line+strings.Count(m[0], "\n")
		if text := latexText(m[1]); text != "" || m[2] == "&" || g.row.Cells != nil {
			g.addCell(text, spans["column"], spans["row"])
		}
		if m[2] != "&" || body == "" {
			g.endRow()
		}
	}
}

// latexText gives a cell as it would be printed. A command that is not known stays as it is
// written, so that a number which depends on it is refused.
func latexText(text string) string {
	// The braces that are left keep what follows from running into a command before it.
	text = latexGlyph.ReplaceAllString(latexUnprinted.ReplaceAllString(text, "{}"), "$1")
	text = latexAccent.ReplaceAllStringFunc(text, func(accent string) string {
		return "{" + accent[len(accent)-1:] + latexAccents[accent[1]]
	})
	text = latexToken.ReplaceAllStringFunc(text, func(token string) string {
		switch name := strings.TrimRight(strings.TrimPrefix(token, `\`), " \n\t*"); {
		case intake.InList(name, latexStyles):
			return ""
		case name == "" || intake.InList(name, `~ , ; : \ newline quad`):
			return " "
		default:
			return cmp.Or(latexSymbols[name], `\`+name+" ")
		}
	})
	text = latexPower.ReplaceAllString(strings.Join(strings.Fields(text), " "), "${1}e$2")
	return norm.NFC.String(unescaped(text))
}
