package dialect

// Values are the switches of operators, casts and coercion. The zero value is BigQuery.
//
// The values of Dialect.Types are our kinds, and also INT32, INT16, INT8, FLOAT32, CHAR and INTERVAL. Parameters there
// are the defaults, as in "NUMERIC(38,0)" and "STRING(256)", and "" is a type that exists but cannot be run.
//
// A binary operator that Dialect.Functions names, such as "->>" or "^", is translated as a call of two arguments.
type Values struct {
	// Standard is what the other warehouses share. 1.5 is a decimal, % is a remainder, INTERVAL is a type, a DATE or a
	// DATETIME widens to a TIMESTAMP in UTC, a time in a string may lack its seconds, and types take parameters.
	Standard bool

	// Operators lists which of these it has: :: TRY_CAST ILIKE RLIKE REGEXP ~ ~* == <=> DIV, AT for AT TIME ZONE, the bits' & | ^,
	// ANY for = ANY (array), and DATE+TIME.
	Operators string

	// Division is what / makes of two integers, and Average what AVG makes of integers.
	Division, Average Quotient
	// Scale is the rule for the decimals of a quotient or an average of decimals.
	Scale Scale
	// WideSums makes the SUM of 64-bit integers a decimal.
	WideSums bool
	// WholeDecimals makes a decimal type without decimals an integer, as NUMBER(38,0) is.
	WholeDecimals bool
	// FloatRemainders lets % take floating-point numbers.
	FloatRemainders bool
	// ExactExponents makes 1e3 a decimal, as 1.5 is.
	ExactExponents bool
	// InfiniteQuotients makes a floating-point division by zero an infinity or NaN, and no error.
	InfiniteQuotients bool
	// OrderedNaN makes NaN equal to itself, and greater than every other number.
	OrderedNaN bool
	// NullOnFailure makes a division by zero, and a cast of a bad string, NULL.
	NullOnFailure bool

	// FloatToInteger and DecimalToInteger are how a cast drops a fraction.
	FloatToInteger, DecimalToInteger Rounding
	// FractionsInText lets a cast to an integer read '1.5', which it treats as a decimal.
	FractionsInText bool
	// EpochCasts lets a cast take a number for the seconds since 1970, and a TIMESTAMP for those. BytesAsText lets it read bytes as UTF-8.
	EpochCasts, BytesAsText bool
	// Booleans is the strings that a cast reads as true, a slash, and those for false: "t true 1/f false 0".
	Booleans string
	// NumbersAsBooleans lets a number stand as a condition.
	NumbersAsBooleans bool
	// LongText is what a cast to VARCHAR(n) does with a longer string.
	LongText LongText
	// Floats is how a cast to a string writes a floating-point number.
	Floats FloatText
	// DatetimeText and TimestampText are how it writes those, in the elements of FORMAT_TIMESTAMP. %E*S has as many
	// decimals as are needed: "%F %H:%M:%E*S+00", "%F %H:%M:%E3S". Where one is empty, that cast is unsupported.
	DatetimeText, TimestampText string

	// Strings is where a string stands for a value of another type.
	Strings Strings
	// StringsAsFloats makes a string that meets a decimal a floating-point number.
	StringsAsFloats bool
	// WideNullIf gives NULLIF the common type of its arguments, and not the first one's.
	WideNullIf bool
	// AnythingAsText lets a number, a time or a boolean stand where a function wants a string.
	AnythingAsText bool
	// NarrowArguments lets any number stand where a function wants another, and a timestamp where it wants a date.
	NarrowArguments bool
	// Concatenation is what || takes.
	Concatenation Concatenation
	// PaddedComparison makes a comparison of strings ignore blanks at their ends.
	PaddedComparison bool
	// PlainBackslash says that LIKE has no escape character unless ESCAPE names one.
	PlainBackslash bool
	// WholeMatch says that RLIKE and REGEXP must match the whole string. ~ and its kin never need to.
	WholeMatch bool

	// StrictTimes keeps a time out of a date's text and a T out of a timestamp's, and writes a time with its type's decimals.
	StrictTimes bool
	// Epoch lets the literal 'epoch' stand for the start of 1970.
	Epoch bool
	// BareIntervals allows INTERVAL 3 DAY without quotes, and UnitsOutside refuses INTERVAL '3 days'.
	BareIntervals, UnitsOutside bool
	// SeparateMonths makes intervals of months a type apart from those of days and hours.
	SeparateMonths bool
	// NoUnits lists the units that an interval cannot have: "QUARTER WEEK".
	NoUnits string
	// Days is what a whole number may be added to, as days.
	Days Days
	// DateDifference makes date - date an INTERVAL, and not a number of days.
	DateDifference bool
	// NoTimeDifference refuses timestamp - timestamp, which is otherwise an INTERVAL.
	NoTimeDifference bool
	// MovedDate is the type of a date plus an interval.
	MovedDate MovedDate
	// KeepsZone makes AT TIME ZONE show the same instant in that zone. Otherwise it turns a TIMESTAMP into that
	// zone's DATETIME, and the reverse.
	KeepsZone bool
	// LaterRepeats reads a local time that the clocks show twice, as daylight saving ends, as the second of the two.
	LaterRepeats bool
	// Clock is the functions that need no brackets: "current_date current_timestamp localtimestamp sysdate".
	Clock string
}

// Quotient is the type of a quotient of integers.
type Quotient int

// The quotients. A Whole one is cut toward zero.
const (
	FloatQuotient Quotient = iota
	WholeQuotient
	DecimalQuotient
)

// Scale is a rule for the decimals of a / b. No more than nine are ever kept.
type Scale int

// The rules.
const (
	// AllDecimals is nine or more, as on BigQuery and Postgres.
	AllDecimals Scale = iota
	// SixMore is a's and six more, up to twelve, as on Snowflake.
	SixMore
	// AtLeastSix is a's, b's precision and one more, or six, as on Spark.
	AtLeastSix
	// AtLeastFour is a's, b's whole digits and one more, or four, and the rest is cut off, as on Redshift.
	AtLeastFour
	// WiderOperand is a's or b's, whichever are more, as on Athena.
	WiderOperand
)

// Rounding is a way to drop a fraction.
type Rounding int

// The roundings.
const (
	HalfAway Rounding = iota
	HalfEven
	TowardZero
)

// LongText is what becomes of a string that is too long for its type.
type LongText int

// It is kept, cut or an error.
const (
	KeepText LongText = iota
	CutText
	RefuseText
)

// FloatText is a way to write floating-point numbers.
type FloatText int

// The ways, each with its 2.0, 0.75 and 1e20.
const (
	// ShortestFloats is 2, 0.75 and 1e+20.
	ShortestFloats FloatText = iota
	// PointedFloats is 2.0, 0.75 and 1.0E20.
	PointedFloats
	// ScientificFloats is 2.0E0, 7.5E-1 and 1.0E20.
	ScientificFloats
	// BriefFloats is ShortestFloats as far as ten digits, and unsupported beyond.
	BriefFloats
)

// Strings is a rule for strings that meet another type.
type Strings int

// The rules.
const (
	// LiteralsAsTimes lets a literal stand for a date or a time.
	LiteralsAsTimes Strings = iota
	// LiteralsAsAnything also lets it stand for a number, a boolean or an interval.
	LiteralsAsAnything
	// StringsAsAnything casts any string, a column too.
	StringsAsAnything
	// StringsOnly casts none.
	StringsOnly
)

// Concatenation is a rule for the operands of ||.
type Concatenation int

// Both must be strings, one must be, or neither need be.
const (
	BothStrings Concatenation = iota
	OneString
	AnyOperands
)

// Days is a rule for adding a whole number to a time.
type Days int

// It may be added to a date, to a timestamp too, or to neither.
const (
	DaysOnDates Days = iota
	DaysOnTimes
	NoDays
)

// MovedDate is a rule for the type of a date plus an interval.
type MovedDate int

// The rules.
const (
	// AlwaysDatetime is a DATETIME.
	AlwaysDatetime MovedDate = iota
	// DateOrDatetime and DateOrTimestamp are a date, unless the interval is written with hours or less.
	DateOrDatetime
	DateOrTimestamp
	// AlwaysDate is a date, and an error unless the interval is of whole days.
	AlwaysDate
)
