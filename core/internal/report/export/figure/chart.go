package figure

import (
	"fmt"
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

func (c Chart) height() float64 {
	const least, label, margins = 360, 32, 110
	return max(least, float64(len(c.Chart.Series)*label+margins))
}

// svg is the chart as an element of its own, at a place and with a width.
func (c Chart) svg(x, y, width float64) string {
	// labelRoom is what package chart leaves for a series' name at this size of text.
	const labelRoom = 116
	frame := chart.Frame{Width: width, Height: c.height(), TextSize: smallFont.size}
	for _, series := range c.Chart.Series {
		frame.Width = min(frame.Width, width+labelRoom-max(smallFont.width(series.Name), smallFont.width(series.Note)))
	}
	_, shapes, _ := strings.Cut(printable(c.Chart.SVG(frame)), ">")
	shapes = strings.ReplaceAll(shapes, "<text ", fmt.Sprintf(`<text font-size="%g" `, smallFont.size))
	return fmt.Sprintf(`<svg class="sans" x="%.0f" y="%.0f" width="%.0f" height="%.0f" role="img" aria-label="%s">%s`,
		x, y, width, frame.Height, escape(c.Chart.Summary), shapes)
}
