package report

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/weftmpi/weft/bench/record"
)

// unfairMark follows a case whose figures are not from one mood.
const unfairMark = "~"

const legend = "Medians, ± half the distance between the quartiles. " + unfairMark +
	" marks a row whose contenders met the machine in different moods."

// number shows three significant digits, and never an exponent.
func number(v float64) string {
	return strconv.FormatFloat(v, 'f', max(0, 2-int(math.Floor(math.Log10(v)))), 64)
}

func times(ratio float64) string {
	if ratio == 0 {
		return ""
	}
	return fmt.Sprintf("%.2fx", ratio)
}

func spread(f record.Figure, u record.Unit) string { return fmt.Sprintf("±%.0f%%", 100*f.Spread(u)) }

// plain keeps text from steering a terminal.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

func sizeLabel(c record.Case, fair bool) string {
	label := ""
	if c.Bytes > 0 {
		label = c.Bytes.String()
	}
	if !fair {
		label += unfairMark
	}
	return label
}

// printer gathers text, in which consecutive lines with tabs form a table.
type printer struct {
	text  strings.Builder
	table *tabwriter.Writer
}

func newPrinter() *printer {
	p := &printer{}
	p.table = tabwriter.NewWriter(&p.text, 0, 0, 2, ' ', 0)
	return p
}

func (p *printer) line(cells ...string) {
	for i, cell := range cells {
		cells[i] = plain(cell)
	}
	fmt.Fprintln(p.table, strings.Join(cells, "\t"))
}

func (p *printer) heading(text string) {
	p.line()
	p.line(text)
}

func (p *printer) writeTo(w io.Writer) error {
	p.table.Flush()
	var trimmed strings.Builder
	for line := range strings.Lines(p.text.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	_, err := io.WriteString(w, trimmed.String())
	return err
}
