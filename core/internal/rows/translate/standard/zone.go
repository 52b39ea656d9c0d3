package standard

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// mixedZones is the Zone of a timestamp whose zone differs from row to row.
const mixedZones = "?"

func zoneOf(t typed.Type) string {
	if t.Zone == nil {
		return "UTC"
	}
	return *t.Zone
}

// ShownIn is the same instant as x, on the clocks of a zone.
func ShownIn(x, zone duck.Expr) (duck.Expr, error) {
	shown := duck.As(x.SQL, typed.Of(typed.Timestamp))
	switch {
	case !isText(zone):
		shown = duck.As("CASE WHEN "+zone.SQL+" IS NOT NULL THEN "+x.SQL+" END", shown.Type)
		shown.Type.Zone = new(mixedZones)
	case !strings.EqualFold(*zone.Literal, "UTC"):
		if _, known := moment.Zone(*zone.Literal); !known {
			return duck.Expr{}, duck.Unsupported("TIME ZONE " + duck.Quote(*zone.Literal))
		}
		shown.Type.Zone = zone.Literal
	}
	return shown, nil
}

// WallClock is the DATETIME that a timestamp with a zone of its own shows. Any other value is left alone.
func WallClock(x duck.Expr) (duck.Expr, error) {
	switch {
	case x.Type.Zone == nil:
		return x, nil
	case *x.Type.Zone == mixedZones:
		return duck.Expr{}, duck.Unsupported("TIMESTAMP WITH TIME ZONE")
	}
	return core(duck.CallOf("datetime", x, text(*x.Type.Zone)))
}

// onWallClock translates a call that reads the clock of a timestamp with a zone of its own.
func onWallClock(c duck.Call, translate func(duck.Call) (duck.Expr, error)) (duck.Expr, error) {
	var zone *string
	c.Args = slices.Clone(c.Args)
	for i, arg := range c.Args {
		if isText(arg.Expr) && zoneElement().MatchString(*arg.Literal) {
			return duck.Expr{}, c.Unsupported("TIMESTAMP WITH TIME ZONE")
		}
		if arg.Type.Zone == nil {
			continue
		}
		local, err := WallClock(arg.Expr)
		if err != nil {
			return duck.Expr{}, err
		}
		zone, c.Args[i].Expr = arg.Type.Zone, duck.Expr{SQL: local.SQL, Type: typed.Of(typed.Timestamp)}
	}
	x, err := translate(c)
	if err != nil || !x.Type.Is(typed.Timestamp) {
		return x, err
	}
	x, err = core(duck.CallOf("timestamp", duck.Expr{SQL: x.SQL, Type: typed.Of(typed.Datetime)}, text(*zone)))
	x.Type.Zone = zone
	return x, err
}

// zoneElement is what writes a zone in the languages of formats.
var zoneElement = lazy.Regexp(`[zZ]|XXX`)

// plainZone is a zone that every warehouse reads alike. To Postgres, an offset or an abbreviation is not what it is elsewhere.
var plainZone = lazy.Regexp(`^(?i:UTC|GMT|\w+/[\w/+-]+)$`)

// AtTimeZone translates x AT TIME ZONE zone. c carries the zones that a column may name.
func (r Rules) AtTimeZone(c duck.Call) (duck.Expr, error) {
	x, zone := c.Args[0].Expr, c.Args[1].Expr
	switch {
	case x.Type.Is(typed.String, typed.Time, typed.Null) || zone.Type.Is(typed.Interval):
		return duck.Expr{}, duck.Unsupported(x.Type.String() + " AT TIME ZONE " + zone.Type.String())
	case !x.Type.Kind.HasDate() || !zone.Type.Is(typed.String) || r.KeepsZone && x.Type.Is(typed.Date):
		return duck.Expr{}, mismatch("AT TIME ZONE", x, zone)
	case r.KeepsZone:
		return ShownIn(x, zone)
	case !isText(zone):
		c.Args[1].Expr = namedZone(zone)
	case !plainZone().MatchString(*zone.Literal):
		return duck.Expr{}, duck.Unsupported("AT TIME ZONE " + duck.Quote(*zone.Literal))
	case !strings.Contains(*zone.Literal, "/"):
		c.Args[1].Expr = text("UTC")
	}
	if c.Name = "timestamp"; !x.Type.Is(typed.Datetime) {
		c.Name, c.Args[0].Expr = "datetime", duck.As(x.SQL, typed.Of(typed.Timestamp))
	}
	return core(c)
}

func namedZone(zone duck.Expr) duck.Expr {
	return scalar.Expand("WHEN regexp_matches($1, '"+plainZone().String()+"') THEN $1 ELSE #zone_text", stringType, false, zone)
}
