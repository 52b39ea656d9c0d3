//go:build cgo

package scalar_test

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/testkit"
	"pgregory.net/rapid"
)

func init() { testkit.Seed(20250623, 100) }

func TestOperators(t *testing.T) {
	check(t, "", `
1 + 2 * 3 - -4 → INT64 11
1 + null → INT64 NULL
7 / 2 → FLOAT64 3.5
1 / 0 → fails division_by_zero
null / 0 → FLOAT64 NULL
1.5 / 0 → fails division_by_zero
9223372036854775807 + 1 → fails overflow
4611686018427387904 * 2 → fails overflow
1e308 * 10 → fails overflow
cast('inf' as float64) + 1 → FLOAT64 inf
0.1 + 0.2 → FLOAT64 0.30000000000000004
numeric '0.1' + 0.2 → NUMERIC 0.300000000
numeric '2' / 3 → NUMERIC 0.666666667
numeric '-2' / 3 → NUMERIC -0.666666667
numeric '1' / 0 → fails division_by_zero
numeric '1' / numeric '1e20' → unsupported huge_divisor
numeric '0.000000001' * 0.5 → NUMERIC 0.000000001
numeric '1e20' * 1000 → NUMERIC 100000000000000000000000.000000000
numeric '1e20' * numeric '1e9' → fails overflow
numeric '9e28' + numeric '9e28' → fails overflow
numeric '1' * cast(2 as float64) → FLOAT64 2.0
'1' + 1 → rejected
(6 & 3) + (6 | 3) + (6 ^ 3) → INT64 14
1 << 63 → INT64 -9223372036854775808
-1 >> 1 → INT64 9223372036854775807
1 << 64 → INT64 0
1 << -1 → fails negative_shift
1.5 & 1 → rejected
safe_add(9223372036854775807, 1) → INT64 NULL
safe_subtract(1, 2) → INT64 -1
safe_multiply(1e308, 10) → FLOAT64 NULL
safe_negate(-9223372036854775807 - 1) → INT64 NULL
safe_divide(1, 0) → FLOAT64 NULL
safe_divide(numeric '1', 0) → NUMERIC NULL
safe_divide(1 / 0, 1) → fails division_by_zero
safe_add(numeric '1' / 0, 1) → fails division_by_zero
ieee_divide(-1, 0) → FLOAT64 -inf
is_nan(ieee_divide(0, 0)) and is_inf(ieee_divide(1, 0)) → BOOL true`)
}

func TestMath(t *testing.T) {
	check(t, "", `
abs(-3) → INT64 3
abs(-1.5) → FLOAT64 1.5
abs(-9223372036854775807 - 1) → fails overflow
sign(numeric '-2') → NUMERIC -1.000000000
is_nan(sign(ieee_divide(0, 0))) → BOOL true
round(2.5) → FLOAT64 3.0
round(-2.5) → FLOAT64 -3.0
round(2) → FLOAT64 2.0
round(123.7, -1) → FLOAT64 120.0
round(1.235, 2) → FLOAT64 1.24
round(-0.125, 2) → FLOAT64 -0.13
round(1.45, 1) → FLOAT64 1.4
round(1e300, 2) → FLOAT64 1e+300
round(1.5, null) → FLOAT64 NULL
round(numeric '-1.45', 1) → NUMERIC -1.500000000
round(numeric '2.5') → NUMERIC 3.000000000
round(numeric '1250', -2) → NUMERIC 1300.000000000
round(numeric '2.25', 1, 'ROUND_HALF_EVEN') → NUMERIC 2.200000000
round(numeric '-2.35', 1, 'ROUND_HALF_EVEN') → NUMERIC -2.400000000
round(numeric '2.25', 1, 'up') → fails rounding_mode
round(numeric '9e28', -29) → fails overflow
trunc(-2.8) → FLOAT64 -2.0
trunc(1.239, 2) → FLOAT64 1.23
trunc(numeric '-1.239', 2) → NUMERIC -1.230000000
ceil(-2.5) → FLOAT64 -2.0
ceil(1) → FLOAT64 1.0
floor(numeric '-2.5') → NUMERIC -3.000000000
mod(-7, 2) → INT64 -1
mod(7, 0) → fails division_by_zero
mod(numeric '7.5', 2) → NUMERIC 1.500000000
mod(cast(7 as float64), 2) → rejected
div(-7, 2) → INT64 -3
div(numeric '7.5', 2) → NUMERIC 3.000000000
pow(2, 10) → FLOAT64 1024.0
pow(0, -1) → fails domain
pow(-1, 0.5) → fails domain
pow(numeric '1.1', 2) → NUMERIC 1.210000000
pow(numeric '10', 20) → unsupported numeric_precision
sqrt(numeric '2') → NUMERIC 1.414213562
sqrt(-1) → fails domain
safe.sqrt(-1) → FLOAT64 NULL
exp(0) → FLOAT64 1.0
exp(1000) → fails overflow
ln(0) → fails domain
log(1) → FLOAT64 0.0
log(100, 10) → FLOAT64 2.0
log(5, 1) → fails domain
log10(1000) → FLOAT64 3.0
cos(0) + sin(0) + tan(0) + asin(0) + acos(1) + atan(0) + atan2(0, 1) → FLOAT64 1.0
asin(2) → fails domain
bit_count(-1) → INT64 64
range_bucket(20, [0, 10, 20, 30]) → INT64 3
range_bucket(-1.5, [0, 10]) → INT64 0
range_bucket('b', ['a', 'c']) → INT64 1
range_bucket(null, [0]) → INT64 NULL
range_bucket(1, [2, 1]) → fails boundaries
range_bucket(1, [null, 1]) → fails boundaries`)
}

func TestCasts(t *testing.T) {
	check(t, "", `
cast(2.5 as int64) → INT64 3
cast(-0.5 as int64) → INT64 -1
cast(1e19 as int64) → fails cast_range
safe_cast(ieee_divide(0, 0) as int64) → INT64 NULL
cast(numeric '-2.5' as int64) → INT64 -3
cast('1.5' as int64) → fails bad_int
safe_cast('1e3' as int64) → INT64 NULL
safe_cast('1_000' as int64) → INT64 NULL
safe_cast('' as int64) → INT64 NULL
safe_cast('9223372036854775808' as int64) → INT64 NULL
cast(' -012 ' as int64) → INT64 -12
cast('-0x1F' as int64) → INT64 -31
cast(cast(null as string) as int64) → INT64 NULL
cast('1.0000000005' as numeric) → NUMERIC 1.000000001
cast('1.5e3' as numeric) → NUMERIC 1500.000000000
cast('1e30' as numeric) → fails bad_number
cast('-Infinity' as float64) → FLOAT64 -inf
cast('1,5' as float64) → fails bad_number
cast(1e20 + 0 as numeric) → NUMERIC 100000000000000000000.000000000
cast(1 / 1024 as numeric) → NUMERIC 0.000976563
cast(1 / 3 as numeric) → NUMERIC 0.333333333
cast(1e30 as numeric) → fails cast_range
cast(1.0 as string) → STRING 1
cast(0.1 as string) → STRING 0.1
cast(1 / 3 as string) → STRING 0.33333333333333331
cast(1e15 as string) → STRING 1e+15
cast(ieee_divide(0, 0) as string) → STRING nan
cast(ieee_divide(-1, 0) as string) → STRING -inf
cast(numeric '100' as string) → STRING 100
cast(numeric '0' as string) → STRING 0
cast(numeric '-0.50' as string) → STRING -0.5
cast(numeric '0.1' as float64) → FLOAT64 0.1
cast(true as string) → STRING true
cast(true as int64) → INT64 1
cast(-2 as bool) → BOOL true
cast('TRUE' as bool) → BOOL true
cast('t' as bool) → fails bad_bool
cast(cast('é\\x' as bytes) as string) → STRING é\x
cast(from_hex('ff') as string) → fails bad_text
cast(null as date) → DATE NULL
cast('2025-05-20' as date) → DATE 2025-05-20
cast(1.5 as bool) → rejected
cast(true as float64) → rejected
cast([1] as string) → rejected
cast([1, 1 + 1] as array<string>) → rejected
cast(struct(2.5, '1') as struct<a int64, b int64>) → STRUCT<a INT64, b INT64> {'f0': 3, 'f1': 1}
safe_cast(struct(2.5, 'x') as struct<a int64, b int64>) → STRUCT<a INT64, b INT64> NULL`)
}

func TestConditionals(t *testing.T) {
	check(t, "", `
if(null, 1, 2.5) → FLOAT64 2.5
if(true, 1, 1 / 0) → FLOAT64 1.0
if(1, 1, 2) → rejected
if(true, 1, 'a') → rejected
ifnull(null, 'a') → STRING a
ifnull(1, 2, 3) → rejected
coalesce(null, 1, div(1, 0)) → INT64 1
coalesce(cast(null as date), '2025-01-01') → DATE 2025-01-01
nullif(1, 1) → INT64 NULL
nullif('a', null) → STRING a
is_nan(nullif(ieee_divide(0, 0), ieee_divide(0, 0))) → BOOL true
greatest(1, 2.5, 2) → FLOAT64 2.5
least('b', 'B') → STRING B
greatest(1, null) → INT64 NULL
is_nan(least(1, ieee_divide(0, 0))) → BOOL true
greatest([1], [2]) → rejected
if(true, 'a', error('no')) → STRING a
if(false, current_date(), error('no')) → fails error_called
coalesce(null, error('no'), [1]) → fails error_called
case when false then 'a' else error('no') end → fails error_called
abs(distinct 1) → rejected
rand() < 1 → BOOL true`)
}

func TestNumericArithmeticIsExact(t *testing.T) {
	engine := testkit.Open(t, duckdb.Open)
	number := rapid.StringMatching(`-?[1-9][0-9]{0,13}\.[0-9]{1,9}|-?0\.[0-9]{0,8}[1-9]`)
	rapid.Check(t, func(t *rapid.T) {
		a, b := number.Draw(t, "a"), number.Draw(t, "b")
		x, _ := new(big.Rat).SetString(a)
		y, _ := new(big.Rat).SetString(b)
		for op, exact := range map[string]*big.Rat{"*": new(big.Rat).Mul(x, y), "/": new(big.Rat).Quo(x, y)} {
			// Reading it back drops the sign of a result that rounds to zero.
			exact.SetString(exact.FloatString(9))
			text := fmt.Sprintf("SELECT NUMERIC '%s' %s NUMERIC '%s'", a, op, b)
			if got, want := outcome(engine, text), "NUMERIC "+exact.FloatString(9); got != want {
				t.Fatalf("%s: got %s, want %s", text, got, want)
			}
		}
	})
}
