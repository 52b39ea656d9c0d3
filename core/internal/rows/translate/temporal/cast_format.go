package temporal

import (
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

var (
	modelRegexp = lazy.Regexp(`(?is)YYYY|MM|DDD|DD|HH24|MI|SSSSS|SS|.`)
	// modelElements are the elements of a FORMAT clause that have an equal in FORMAT_DATE and PARSE_DATE.
	modelElements = map[string]string{"YYYY": "%E4Y", "MM": "%m", "DD": "%d", "HH24": "%H", "MI": "%M", "SS": "%S"}
)

// CastWithFormat is CAST(x AS type FORMAT model), between a string and a date or time. The zone is optional.
func CastWithFormat(x duck.Expr, to typed.Type, model duck.Expr, zone ...duck.Expr) (duck.Expr, error) {
	refusal := duck.Unsupported("CAST(… FORMAT …)")
	reads := x.Type.Is(typed.String) && to.Is(kinds...)
	if !isText(model) || !reads && (!x.Type.Is(kinds...) || !to.Is(typed.String)) {
		return duck.Expr{}, refusal
	}
	var layout string
	for _, piece := range modelRegexp().FindAllString(*model.Literal, -1) {
		if element, ok := modelElements[strings.ToUpper(piece)]; ok {
			piece = element
		} else if !strings.ContainsAny(piece, "-./,;: ") {
			return duck.Expr{}, refusal
		}
		layout += piece
	}
	c := call{duck.Call{Name: "cast"}, x.Type.Kind}
	c.Args = []duck.Argument{{Expr: duck.Expr{SQL: duck.Quote(layout), Type: model.Type, Literal: &layout}}, {Expr: x}}
	for _, z := range zone {
		c.Args = append(c.Args, duck.Argument{Expr: z})
	}
	if !reads {
		return c.format()
	}
	// CAST takes a missing year or month from the clock.
	if !to.Is(typed.Time) && (!strings.Contains(layout, "%E4Y") || !strings.Contains(layout, "%m")) {
		return duck.Expr{}, refusal
	}
	// It also reads more than PARSE_DATE does, so a text that fails there is not known to be bad.
	c.home, c.Safe = to.Kind, true
	c.Args[1].Expr = duck.Expr{SQL: "_cast", Type: x.Type}
	value, err := c.parse()
	if err != nil || len(zone) > 0 && zone[0].Literal == nil {
		return duck.Expr{}, refusal
	}
	return duck.As(duck.Let("_cast", x.SQL, choose("_cast IS NULL", "NULL", "coalesce("+value.SQL+", "+duck.RaiseUnsupported("temporal.cast_format")+")")), to), nil
}
