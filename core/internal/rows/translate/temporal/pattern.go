package temporal

import (
	"cmp"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Piece is part of a printed date or time.
type Piece struct {
	// Format is one element of FORMAT_DATETIME, or text without a %.
	Format string
	// Finish, if not empty, is DuckDB's SQL for what is printed instead, where $ is the element's text.
	Finish string
}

// Print writes a date or time piece by piece, a timestamp in UTC. It is false if the value has no such element.
func Print(value duck.Expr, pieces []Piece) (duck.Expr, bool) {
	shown := strings.NewReplacer("_shown", asMoment(operand(0), value.Type.Kind))
	texts := []string{"''"}
	for _, piece := range pieces {
		text := formatElement(piece.Format)
		if text == "" || value.Type.Is(typed.Time) && isForeign(piece.Format, typed.Time) {
			return duck.Expr{}, false
		}
		if piece.Format[0] == '%' {
			text = shown.Replace(text)
		}
		texts = append(texts, strings.ReplaceAll(cmp.Or(piece.Finish, "$"), "$", text))
	}
	return apply(typed.Of(typed.String), "concat("+strings.Join(texts, ", ")+")", value), true
}

// Reading is how another warehouse's parser relates to PARSE_TIMESTAMP.
type Reading struct {
	Format string
	// Alike matches the texts that both read the same way. Its first group is the part that is read.
	Alike string
	// Possible matches every text that the warehouse might accept.
	Possible string
	// Overflows is set where the warehouse may accept a day that the month lacks.
	Overflows bool
}

// Read parses text. One that the warehouse refuses fails, or is NULL if the call is safe; one in doubt is unsupported.
func (r Reading) Read(c duck.Call, text duck.Expr, to typed.Kind) (duck.Expr, error) {
	const name = "_written"
	alike := duck.Expr{SQL: "regexp_extract(" + name + ", " + duck.Quote(r.Alike) + ", 1)", Type: text.Type}
	format := duck.Expr{SQL: duck.Quote(r.Format), Type: text.Type, Literal: &r.Format}
	value, err := call{duck.Call{Name: c.Name, Safe: true, Args: []duck.Argument{{Expr: format}, {Expr: alike}}}, typed.Timestamp}.parse()
	if err != nil {
		return duck.Expr{}, err
	}
	doubt := "regexp_matches(" + name + ", " + duck.Quote(r.Possible) + ")"
	if !r.Overflows {
		doubt += " AND " + alike.SQL + " = ''"
	}
	otherwise := choose(doubt, duck.RaiseUnsupported("temporal.loose_text"), call{Call: c}.fail("temporal.bad_parse"))
	return duck.As(duck.Let(name, text.SQL, choose(name+" IS NULL", "NULL", "coalesce("+value.SQL+", "+otherwise+")")), typed.Of(to)), nil
}
