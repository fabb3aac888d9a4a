package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/weftmpi/weft/bench/record"
)

// The plots are drawn here, not by a library, because weftbench is also the program whose start is timed, and
// a plotting library loads its fonts at every start.

// The measures of a plot, in pixels.
const (
	plotWidth                = 560
	plotLeft, plotRight      = 60, plotWidth - 28
	plotTop, plotBottom      = 52, 292
	legendTop, legendLeading = plotBottom + 48, 18
	legendKey, letterWidth   = 46, 6.6
	mostTicks                = 9
)

// Weft's colours are from the palette of Okabe and Ito, which stays distinct for colour-blind readers.
var (
	weftColours = []string{"#0072b2", "#d55e00", "#e69f00", "#009e73", "#56b4e9", "#cc79a7", "#7b3fa0"}
	peerColours = []string{"#222222", "#888888"}
	peerDashes  = []string{"7 4", "2 4", "12 3 2 3", "4 2"}
)

type plot struct {
	Title, Subtitle, Unit    string
	Width, Height            float64
	Left, Right, Top, Bottom float64
	XTicks, YTicks           []tick
	Curves                   []curve
}

type tick struct {
	At    float64
	Label string
}

type curve struct {
	Name, Colour, Dash string
	Path               string
	Points             []point
	KeyX, KeyY         float64
}

type point struct {
	X, Y, Y1, Y2 float64 // the median, and the quartiles
	Tip          string
}

// A scale maps values to pixels, logarithmically.
type scale struct{ low, high, from, to float64 }

func (s scale) at(v float64) float64 {
	part := 0.5
	if s.high > s.low {
		part = math.Log(v/s.low) / math.Log(s.high/s.low)
	}
	return math.Round(10*(s.from+part*(s.to-s.from))) / 10
}

// newPlot draws the lines of one test, whose sizes must be above zero.
func newPlot(test record.Test, s *record.Stage, lines []record.Line) plot {
	p := plot{
		Title: fmt.Sprintf("%s, %v", test.Name, s), Subtitle: plain(test.About), Unit: string(test.Unit) + ", lower is better",
		Width: plotWidth, Left: plotLeft, Right: plotRight, Top: plotTop, Bottom: plotBottom,
	}
	if test.Unit.Rising() {
		p.Unit = string(test.Unit) + ", higher is better"
	}
	var sizes, values []float64
	for _, l := range lines {
		sizes = append(sizes, float64(l.Bytes))
		for _, f := range l.Figures {
			values = append(values, test.Unit.Of(f.Low, l.Bytes), test.Unit.Of(f.High, l.Bytes))
		}
	}
	x := scale{slices.Min(sizes), slices.Max(sizes), plotLeft + 12, plotRight - 12}
	y := scale{slices.Min(values) / 1.2, slices.Max(values) * 1.2, plotBottom, plotTop}
	for _, l := range lines {
		const room = 46
		if at := x.at(float64(l.Bytes)); len(p.XTicks) == 0 || at-p.XTicks[len(p.XTicks)-1].At >= room {
			p.XTicks = append(p.XTicks, tick{at, l.Bytes.String()})
		}
	}
	p.YTicks = y.ticks()

	keyX, keyY := float64(plotLeft), float64(legendTop)
	for i, c := range styles(s.Contenders) {
		var path strings.Builder
		for _, l := range lines {
			if f, ok := l.Figures[s.Contenders[i].Name]; ok {
				value := test.Unit.Of(f.Median, l.Bytes)
				at := point{
					x.at(float64(l.Bytes)), y.at(value), y.at(test.Unit.Of(f.Low, l.Bytes)), y.at(test.Unit.Of(f.High, l.Bytes)),
					fmt.Sprintf("%s, %v: %s %s %s", c.Name, l.Bytes, number(value), test.Unit, spread(f, test.Unit)),
				}
				c.Points = append(c.Points, at)
				fmt.Fprintf(&path, "%v,%v ", at.X, at.Y)
			}
		}
		if c.Points == nil {
			continue
		}
		width := legendKey + letterWidth*float64(utf8.RuneCountInString(c.Name))
		if keyX+width > plotWidth && keyX > plotLeft {
			keyX, keyY = plotLeft, keyY+legendLeading
		}
		c.Path, c.KeyX, c.KeyY = path.String(), math.Round(keyX), keyY
		p.Curves, keyX = append(p.Curves, c), keyX+width
	}
	slices.Reverse(p.Curves) // the first is drawn on top
	p.Height = keyY + legendLeading
	return p
}

// ticks returns the finest round values that are few enough.
func (s scale) ticks() (ticks []tick) {
	for _, leads := range [][]float64{{1, 1.5, 2, 3, 4, 5, 6, 8}, {1, 2, 5}, {1}} {
		ticks = nil
		for power := int(math.Floor(math.Log10(s.low))); math.Pow10(power) <= s.high; power++ {
			for _, lead := range leads {
				if v := lead * math.Pow10(power); v >= s.low && v <= s.high {
					ticks = append(ticks, tick{s.at(v), strconv.FormatFloat(v, 'f', -1, 32)})
				}
			}
		}
		if len(ticks) <= mostTicks {
			break
		}
	}
	return ticks
}

// styles gives Weft coloured lines, and the peers grey, broken ones. A peer's two settings share a pattern.
func styles(contenders []record.Contender) []curve {
	curves := make([]curve, len(contenders))
	own, peers := 0, 0
	for i, c := range contenders {
		curves[i] = curve{Name: c.Name, Dash: "none"}
		if c.Peer {
			curves[i].Colour, curves[i].Dash = peerColours[peers%len(peerColours)], peerDashes[peers/len(peerColours)%len(peerDashes)]
			peers++
			continue
		}
		if curves[i].Colour = weftColours[own%len(weftColours)]; own >= len(weftColours) {
			curves[i].Dash = "10 2"
		}
		own++
	}
	return curves
}
