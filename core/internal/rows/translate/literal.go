package translate

import (
	"encoding/hex"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/temporal"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
)

var decimalPattern = lazy.Regexp(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

func null() duck.Expr { return duck.As("NULL", typed.Of(typed.Null)) }

// literal translates a constant. sign is "-" before a number, as the least INT64 has no positive twin.
func (t *translator) literal(n *syntax.Literal, sign string) duck.Expr {
	value, sql := sign+n.Value, duck.Quote(sign+n.Value)
	switch n.Kind {
	case syntax.NullLiteral:
		return null()
	case syntax.IntLiteral:
		digits, base := n.Value, 10
		if hexadecimal, ok := strings.CutPrefix(strings.ToLower(digits), "0x"); ok {
			digits, base = hexadecimal, 16
		}
		number, err := strconv.ParseInt(sign+digits, base, 64)
		if err != nil && t.standard() && base == 10 {
			return t.literal(&syntax.Literal{Span: n.Span, Kind: syntax.FloatLiteral, Value: digits}, sign)
		}
		if err != nil {
			panic(t.badLiteral(n, value, typed.Int64))
		}
		value = strconv.FormatInt(number, 10)
		sql = value
	case syntax.BoolLiteral:
		sql = value
	case syntax.BytesLiteral:
		sql = "unhex('" + hex.EncodeToString([]byte(value)) + "')"
	case syntax.StringLiteral:
		if !utf8.ValidString(value) {
			panic(t.badLiteral(n, strings.ToValidUTF8(value, "?"), typed.String))
		}
	}
	x := duck.As(sql, typed.Of(typed.Kind(n.Kind)))
	if x.Literal = &value; t.standard() {
		return t.rules.Number(x)
	}
	return x
}

func (t *translator) badLiteral(n syntax.Node, text string, kind typed.Kind) refusal {
	return t.reject(n, messages.New("translate.bad_literal", "text", text, "type", string(kind)))
}

func (t *translator) typedLiteral(n *syntax.TypedLiteral) duck.Expr {
	if t.standard() {
		return t.at(n)(t.rules.Typed(t.beforeCast(n, t.literal(n.Value, ""), t.typeOf(n.Type), false), t.target(n.Type)))
	}
	to := t.typeOf(n.Type)
	if to.Kind.IsTemporal() {
		return t.at(n)(temporal.Literal(n.Value.Value, to))
	}
	text := strings.TrimSpace(n.Value.Value)
	number, ok := duck.Coerce(duck.Expr{Type: typed.Of(typed.Float64), Literal: &text}, to)
	if !ok || !decimalPattern().MatchString(text) {
		panic(t.badLiteral(n, text, to.Kind))
	}
	return number
}
