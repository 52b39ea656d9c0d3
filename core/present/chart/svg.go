package chart

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"
)

// Frame is a picture's size. Text does not shrink with it, so a narrow page needs a frame of its own.
type Frame struct {
	Width, Height float64
	// TextSize is that of the labels, in pixels, if the stylesheet makes them larger than the page's.
	TextSize float64
}

// The margins around the plot, and the room that texts need at pageTextSize.
const (
	pageTextSize                                     = 10
	marginLeft, marginRight, marginTop, marginBottom = 50, 122, 40, 40
	labelHeight, leaderWidth                         = 26, 22
	sizeTickWidth, costTickHeight                    = 46, 22
)

// markers are paths around the origin, by Look. None is round, as a ring is a crossover.
var markers = []string{
	"M-4 0H4M0-4V4",
	"M0-4.5L4.5 0L0 4.5L-4.5 0z",
	"M-3.2-3.2h6.4v6.4h-6.4z",
	"M-4.5 0L3 4.2V-4.2z",
	"M0-4.5L4.2 3H-4.2z",
	"M0 4.5L4.2-3H-4.2z",
	"M-3.5-3.5l7 7m0-7l-7 7",
	"M4.5 0L-3 4.2V-4.2z",
}

// Key is a sample of a series' line and marker, for a table.
func Key(look int) string {
	var d drawing
	d.open("svg", "class", "chart-key "+lookClass(look), "viewBox", "0 0 36 12", "aria-hidden", "true")
	d.path("chart-line", "M0 6H36")
	d.marker(look, point{18, 6})
	return d.String() + "</svg>"
}

func lookClass(look int) string { return "look-" + strconv.Itoa(look%len(markers)) }

type point struct{ x, y float64 }

func (p point) String() string { return number(p.x) + " " + number(p.y) }

func number(value float64) string { return strconv.FormatFloat(value, 'f', 1, 64) }

type drawing struct {
	strings.Builder
	Chart
	x, y axis
	// zoom is how much more room the texts need.
	zoom float64
}

// SVG draws a chart that has at least one size and one series.
func (c Chart) SVG(frame Frame) string {
	var values []float64
	for _, series := range c.Series {
		for _, value := range series.Values {
			values = append(values, value.Low, value.High)
		}
	}
	d := &drawing{Chart: c, zoom: max(1, frame.TextSize/pageTextSize)}
	d.x = sizeAxis(c.Sizes, marginLeft*d.zoom, frame.Width-marginRight*d.zoom)
	d.y = costAxis(c.Unit, values, frame.Height-marginBottom*d.zoom, marginTop*d.zoom)
	d.open("svg", "viewBox", "0 0 "+point{frame.Width, frame.Height}.String(), "role", "img", "aria-label", c.Summary)
	d.axes()
	for _, series := range c.Series {
		d.band(series)
	}
	d.ownSize()
	for i, y := range d.labelPlaces() {
		d.line(i, y)
	}
	for _, crossover := range c.Crossovers() {
		at := d.at(crossover.Size, crossover.Cost)
		d.open("circle", "class", "chart-crossover", "cx", number(at.x), "cy", number(at.y), "r", "6")
		d.WriteString("</circle>")
	}
	return d.String() + "</svg>"
}

func (d *drawing) at(size, cost float64) point { return point{d.x.place(size), d.y.place(cost)} }

func (d *drawing) axes() {
	for _, t := range d.x.ticks(sizeTickWidth * d.zoom) {
		d.path("chart-grid", polyline(point{t.place, d.y.start}, point{t.place, d.y.end}))
		d.text("chart-tick", "middle", point{t.place, d.y.start + 15*d.zoom}, t.label)
	}
	for _, t := range d.y.ticks(costTickHeight * d.zoom) {
		d.path("chart-grid", polyline(point{d.x.start, t.place}, point{d.x.end, t.place}))
		d.text("chart-tick", "end", point{d.x.start - 5, t.place + 4}, t.label)
	}
	d.path("chart-axis", polyline(point{d.x.start, d.y.end}, point{d.x.start, d.y.start}, point{d.x.end, d.y.start}))
	d.text("chart-title", "middle", point{between(d.x.start, d.x.end, 0.5), d.y.start + 33*d.zoom}, d.SizeAxis)
	d.text("chart-title", "start", point{2, 13}, d.CostAxis)
}

func (d *drawing) ownSize() {
	const halfLabel = 75
	x := d.x.place(d.OwnSize)
	d.path("chart-own", polyline(point{x, d.y.start}, point{x, d.y.end - 4}))
	d.text("chart-own-label", "middle", point{max(x, halfLabel*d.zoom), d.y.end - 8}, d.OwnLabel)
}

func (d *drawing) edges(series Series) (low, high []point) {
	for i, size := range d.Sizes {
		low, high = append(low, d.at(size, series.Values[i].Low)), append(high, d.at(size, series.Values[i].High))
	}
	return low, high
}

func (d *drawing) band(series Series) {
	low, high := d.edges(series)
	if slices.Equal(low, high) {
		return
	}
	d.open("g", "class", lookClass(series.Look))
	d.path("chart-edge", polyline(high...))
	slices.Reverse(high)
	d.path("chart-band", polyline(append(low, high...)...)+"z")
	d.WriteString("</g>")
}

// labelPlaces gives each series a height for its label, near the end of its line and clear of the others.
func (d *drawing) labelPlaces() []float64 {
	end := func(i int) float64 { return d.y.place(d.Series[i].Values[len(d.Sizes)-1].Low) }
	order, ends, places := make([]int, len(d.Series)), make([]float64, len(d.Series)), make([]float64, len(d.Series))
	for i := range order {
		order[i], ends[i] = i, end(i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ends[a], ends[b]) })
	slices.Sort(ends)
	for rank, place := range spread(ends, labelHeight*d.zoom, d.y.end, d.y.start+marginBottom*d.zoom-labelHeight*d.zoom) {
		places[order[rank]] = place
	}
	return places
}

func (d *drawing) line(index int, labelY float64) {
	series := d.Series[index]
	low, _ := d.edges(series)
	class := "chart-series " + lookClass(series.Look)
	if series.Focus {
		class += " focus"
	}
	d.open("g", "class", class, "data-series", series.ID)
	d.path("chart-line", polyline(low...))
	// Each series has its markers at its own sizes, so that lines which coincide all stay visible.
	const markerGap = 20
	period := markerGap * float64(max(len(d.Series), 4))
	for x := d.x.start + markerGap*(float64(index)+0.5); x < d.x.end; x += period {
		if at, ok := along(low, x); ok {
			d.marker(series.Look, at)
		}
	}
	key := point{d.x.end + leaderWidth, labelY}
	d.path("chart-leader", polyline(low[len(low)-1], key))
	d.marker(series.Look, key)
	d.text("chart-name", "start", point{key.x + 8, labelY}, series.Name)
	d.text("chart-note", "start", point{key.x + 8, labelY + 11*d.zoom}, series.Note)
	d.WriteString("</g>")
}

// along is the point of a line at x, if it has one.
func along(line []point, x float64) (point, bool) {
	next := slices.IndexFunc(line, func(p point) bool { return p.x > x })
	if next < 1 {
		return point{}, false
	}
	from, to := line[next-1], line[next]
	return point{x, between(from.y, to.y, (x-from.x)/(to.x-from.x))}, true
}

func polyline(points ...point) string {
	steps := make([]string, len(points))
	for i, p := range points {
		steps[i] = p.String()
	}
	return "M" + strings.Join(steps, "L")
}

// open writes a start tag. attributes alternate a name and its value.
func (d *drawing) open(tag string, attributes ...string) {
	d.WriteString("<" + tag)
	for pair := range slices.Chunk(attributes, 2) {
		d.WriteString(" " + pair[0] + `="` + html.EscapeString(pair[1]) + `"`)
	}
	d.WriteString(">")
}

func (d *drawing) path(class, shape string, more ...string) {
	d.open("path", append([]string{"class", class, "d", shape}, more...)...)
	d.WriteString("</path>")
}

func (d *drawing) marker(look int, at point) {
	d.path("chart-marker", markers[look%len(markers)], "transform", "translate("+at.String()+")")
}

func (d *drawing) text(class, anchor string, at point, text string) {
	d.open("text", "class", class, "text-anchor", anchor, "x", number(at.x), "y", number(at.y))
	d.WriteString(html.EscapeString(text) + "</text>")
}
