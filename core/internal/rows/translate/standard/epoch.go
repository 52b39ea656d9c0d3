package standard

import (
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/rows/translate/scalar"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// epochCast casts between a TIMESTAMP and its seconds since 1970.
func (r Rules) epochCast(x duck.Expr, to Target, safe bool) (duck.Expr, error) {
	if to.Is(typed.Timestamp) {
		micros := "CAST(trunc(CAST($1 AS DOUBLE) * 1000000) AS BIGINT)"
		if !x.Type.Is(typed.Float64) {
			micros = "CAST(trunc($1 * 1000000) AS BIGINT)"
		}
		return scalar.Expand("WHEN $1 NOT BETWEEN -62135596800 AND 253402300799 THEN #far_time ELSE make_timestamp("+micros+")", to.Type, safe, x), nil
	}
	if to.Is(typed.Int64) {
		return r.toNumber(duck.As("epoch_us(date_trunc('second', "+x.SQL+")) // 1000000", int64Type), to, safe)
	}
	return r.toNumber(duck.As("epoch_us("+x.SQL+") / 1000000", float64Type), to, safe)
}
