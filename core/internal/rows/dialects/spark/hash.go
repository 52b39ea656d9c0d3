package spark

import (
	"fmt"
	"strings"

	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/jvm"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// hashWith is hash or xxhash64, which take the bytes of each value in turn.
func hashWith(algorithm func(list duck.Expr, seed string) duck.Expr) duck.Function {
	return duck.Function{Translate: func(c duck.Call) (duck.Expr, error) {
		args, err := c.WantAny(1)
		if err != nil {
			return duck.Expr{}, err
		}
		spelled := make([]string, len(args))
		for i, x := range args {
			template := bytesOf(x)
			if template == "" {
				return duck.Expr{}, jvm.Unsupported(c, x.Type.String())
			}
			spelled[i] = scalar.Expand(template, typed.Of(typed.String), false, x).SQL
		}
		return algorithm(duck.As("["+strings.Join(spelled, ", ")+"]", stringsType), "42"), nil
	}}
}

// bytesOf is a template for the bytes of a value in hexadecimal, or "" where they are not known.
func bytesOf(x duck.Expr) string {
	lowFirst := func(number string, size int) string {
		return fmt.Sprintf("array_to_string(list_reverse(regexp_extract_all(lpad(hex(CAST(%s AS BIGINT)), 16, '0'), '..'))[1:%d], '')", number, size)
	}
	switch x.Type.Kind {
	case typed.String, typed.Bytes:
		return "hex($1)"
	case typed.Bool, typed.Null:
		return lowFirst("$1", 4)
	case typed.Int64:
		if bits := int(x.Type.Size.Bits); bits > 0 {
			return lowFirst("$1", max(bits, 32)/8)
		}
	case typed.Date:
		return lowFirst("$1 - DATE '1970-01-01'", 4)
	case typed.Timestamp, typed.Datetime:
		return lowFirst("epoch_us($1)", 8)
	}
	return ""
}
