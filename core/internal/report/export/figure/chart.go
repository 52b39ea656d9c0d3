package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/present/chart"
)

// looks are the colour and the dashes of a chart's series, as on the page.
var looks = []struct{ shade, dashes string }{
	{"muted", "12 3"}, {"good", "1.5 3"}, {"accent", "none"}, {"error", "7 2 2 2"},
	{"number", "6 3"}, {"verb", "9 3 2 3"}, {"name", "3 3"}, {"pink", "7 3 1.5 3 1.5 3"},
}

// chartRules are the CSS for the classes that package chart writes.
func chartRules(value colours) string {
	rules := fmt.Sprintf(".chart-grid{stroke:%s;stroke-width:.6}.chart-axis{fill:none;stroke:%s}.chart-tick,.chart-note{fill:%[2]s}"+
		".chart-title,.chart-own-label{fill:%s}.chart-own,.chart-crossover{fill:none;stroke:%[3]s}.chart-own-label{font-weight:700}"+
		".chart-line,.chart-edge,.chart-leader{fill:none;stroke:currentColor;stroke-width:.7}.chart-line{stroke-width:1.6;stroke-linejoin:round}"+
		".chart-band{fill:currentColor;opacity:.1}.chart-marker{fill:%s;stroke:currentColor;stroke-width:1.5}.chart-name{fill:currentColor}"+
		".focus .chart-line{stroke-width:2.8}.focus .chart-marker{fill:currentColor}.focus .chart-name{text-decoration:underline}",
		value("border"), value("muted"), value("text"), value("surface"))
	for i, look := range looks {
		rules += fmt.Sprintf(".look-%d{color:%s}.look-%[1]d .chart-line,.look-%[1]d .chart-edge{stroke-dasharray:%[3]s}", i, value(look.shade), look.dashes)
	}
	return rules
}

const (
	// chartText is a little over the size of a chart's text, which gives the two lines of a label their leading.
	chartText = 13
	// labelRoom is what package chart then leaves for a label.
	labelRoom = 128
	// narrowestLabelled is the least width at which labels fit beside the lines. Below it they make a legend.
	narrowestLabelled = 480
)

// svg is the chart as an element of its own, at a place and with a width.
func (c Chart) svg(x, y, width float64) (element string, height float64) {
	const leastHeight, labelHeight, margins = 360, 34, 110
	drawn, legend := c.Chart, &sheet{width: width, limit: math.Inf(1)}
	height = max(leastHeight, float64(len(drawn.Series)*labelHeight+margins))
	drawn.Series, legend.y = slices.Clone(drawn.Series), height
	widest := 0.0
	for i, series := range drawn.Series {
		if width < narrowestLabelled {
			legend.key(series)
			drawn.Series[i].Name, drawn.Series[i].Note = "", ""
		} else {
			widest = max(widest, smallFont.width(series.Name), smallFont.width(series.Note))
		}
	}
	_, shapes, _ := strings.Cut(printable(drawn.SVG(chart.Frame{Width: width + labelRoom - widest, Height: height, TextSize: chartText})), ">")
	shapes = strings.ReplaceAll(shapes, "<text ", fmt.Sprintf(`<text font-size="%g" `, smallFont.size))
	return fmt.Sprintf(`<svg class="sans" x="%.0f" y="%.0f" width="%.0f" height="%.0f" role="img" aria-label="%s">%s%s`,
		x, y, width, legend.y, escape(drawn.Summary), legend.out.String(), shapes), legend.y
}

// key is a series' line in a legend.
func (s *sheet) key(series chart.Series) {
	const sampleWidth = 36
	s.out.WriteString(strings.Replace(chart.Key(series.Look), "<svg ", fmt.Sprintf(`<svg y="%.0f" width="%d" height="12" `, s.y+3, sampleWidth), 1))
	label, face := s.part(sampleWidth+gap, s.width-sampleWidth-gap), smallFont
	face.bold = series.Focus
	label.paragraph(joined(series.Name, series.Note), face, "text")
	s.adopt(label)
}
