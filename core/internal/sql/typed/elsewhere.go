package typed

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// Guess is Resolve, with what a call most likely means in a dialect other than GoogleSQL. Nothing of it is certain.
func Guess(call *syntax.Call, dialect syntax.Dialect) Callee {
	c := Resolve(call)
	if !dialect.Has(syntax.StandardTimeFunctions) {
		return c
	}
	for _, find := range []func(string, []syntax.Expr, syntax.Dialect) *Signature{likelyConversion, likelyTime, likelyValue} {
		if s := find(c.Name, call.Args, dialect); s != nil {
			c.Signature, c.UnitAt, c.Unit = s, -1, ""
			break
		}
	}
	// A unit has many spellings there, such as dd and epoch_second.
	if at := c.Position(Unit); at >= 0 && at < len(call.Args) {
		c.UnitAt = at
	}
	return c
}

func among(name, list string) bool { return slices.Contains(strings.Fields(list), name) }

// likelyConversion knows the functions that read a time or a number from text or from a count.
func likelyConversion(name string, args []syntax.Expr, dialect syntax.Dialect) *Signature {
	count, gives := takes(Parameter{Role: Spelled, Kind: Int64}), Timestamp
	switch name = strings.TrimPrefix(name, "try_"); name {
	case "to_number", "to_numeric", "to_decimal", "to_double":
		return &Signature{Takes: takes(aNumber.as(Converted)), Gives: Numeric}
	case "to_boolean":
		return &Signature{Takes: takes(aTruth.as(Converted)), Gives: Bool}
	case "from_unixtime":
		return &Signature{Takes: count, Epoch: "seconds"}
	case "to_date":
		gives = Date
	case "to_timestamp", "to_timestamp_ntz", "to_timestamp_ltz", "to_timestamp_tz", "date_parse", "parse_datetime":
	default:
		return nil
	}
	switch {
	case quotedAt(1)(args):
		return &Signature{Takes: takes(aText.as(Spelled), aLayout), Gives: gives}
	case len(args) == 2:
		scale, _ := args[1].(*syntax.Literal)
		if scale == nil {
			return &Signature{Gives: gives}
		}
		return &Signature{Takes: count, Gives: gives, Epoch: map[string]string{"0": "seconds", "3": "millis", "6": "micros"}[scale.Value]}
	case name == "to_timestamp" && !dialect.Has(syntax.FlattenFunction|syntax.HiveClauses):
		return nil
	}
	return &Signature{Takes: takes(aTime.as(Converted)), Gives: gives}
}

func likelyTime(name string, args []syntax.Expr, _ syntax.Dialect) *Signature {
	passed, compared := aTime.as(Passed), aTime.as(Compared)
	switch {
	case name == "date_trunc":
		return &Signature{Takes: takes(aUnit, passed), Gives: Timestamp}
	case name == "systimestamp":
		return &Signature{Gives: Timestamp, Clock: true}
	case name == "curdate":
		return &Signature{Gives: Date, Clock: true}
	case among(name, "unix_timestamp to_unix_timestamp to_unixtime"):
		return &Signature{Takes: takes(aTime), Gives: Int64, Epoch: "seconds", Clock: len(args) == 0}
	case among(name, "datediff date_diff months_between age") && len(args) == 2:
		return &Signature{Takes: takes(compared, compared)}
	case among(name, "date_diff timestamp_diff") && len(args) == 3:
		return &Signature{Takes: takes(aUnit, compared, compared), Gives: Int64}
	case among(name, "add_months dateadd") && len(args) == 2:
		return &Signature{Takes: takes(passed, aNumber)}
	case among(name, "from_utc_timestamp to_utc_timestamp at_timezone with_timezone next_day last_day_of_month time_slice"):
		return &Signature{Takes: takes(passed)}
	case among(name, "convert_timezone timezone") && len(args) > 1:
		return &Signature{Takes: append(make([]Parameter, len(args)-1), passed)}
	case among(name, "to_char to_varchar date_format format_datetime") && quotedAt(1)(args) && strings.ContainsAny(args[1].(*syntax.Literal).Value, "YyHh%"):
		return &Signature{Takes: takes(aTime, aLayout), Gives: String}
	case among(name, "weekofyear weekiso weekday dayofweekiso yearofweek day_of_week day_of_month day_of_year week_of_year"):
		return &Signature{Takes: takes(aTime), Gives: Int64}
	case among(name, "dayname monthname to_iso8601"):
		return &Signature{Takes: takes(aTime), Gives: String}
	case among(name, "make_date date_from_parts datefromparts"):
		return &Signature{Takes: takes(Parameter{Kind: Int64}), Gives: Date}
	}
	return nil
}

func likelyValue(name string, _ []syntax.Expr, _ syntax.Dialect) *Signature {
	passed := anything.as(Passed)
	switch {
	case among(name, "nvl greatest_ignore_nulls least_ignore_nulls"):
		return &Signature{Takes: takes(passed), Repeats: true}
	case name == "nvl2":
		return &Signature{Takes: takes(anything, passed, passed)}
	case name == "iff":
		return &Signature{Takes: takes(aTruth, passed, passed)}
	case among(name, "first last mode nth_value"):
		return &Signature{Takes: takes(passed)}
	case name == "equal_null":
		return &Signature{Takes: takes(anything.as(Compared), anything.as(Compared)), Gives: Bool}
	case among(name, "zeroifnull nullifzero div0 div0null try_divide median sign truncate bround variance stddev_samp stddev_pop"):
		return &Signature{Takes: takes(aNumber.as(Followed), aNumber)}
	case among(name, "boolor_agg booland_agg every"):
		return &Signature{Takes: takes(aTruth), Gives: Bool}
	case among(name, "startswith endswith"):
		return &Signature{Takes: takes(aText, anything.as(Sought)), Gives: Bool}
	case among(name, "btrim lcase ucase"):
		return &Signature{Takes: takes(aText.as(Passed)), Gives: String}
	case among(name, "split_part len char_length character_length translate sha2 to_utf8 rlike string_to_array substring_index"):
		return &Signature{Takes: takes(aText)}
	}
	return nil
}

// IsWhole reports whether a decimal type has no places in a dialect.
func IsWhole(spelled string, dialect syntax.Dialect) bool {
	name, size := read(spelled)
	if size != "" {
		size = "(" + size + ")"
	}
	inCatalog, _ := dialect.CatalogType(name, size)
	return strings.HasSuffix(inCatalog, ",0)")
}
