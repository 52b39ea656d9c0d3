package spell

// Dialect is how one warehouse writes times. In its patterns, $x is the operand, $n a count, $u a unit and $z a quoted zone.
type Dialect struct {
	today string
	now   byKind
	// cast converts to a kind, in UTC. A literal is the same, of a quoted date.
	cast, literal byKind
	// back and start keep the kind of their operand.
	back, start byKind
	// wall gives the wall clock of a kind in a zone, and instant gives a kind from a wall clock in a zone.
	wall, instant byKind
	// zoned says that the conversions themselves take a zone, as GoogleSQL's do.
	zoned bool
	// strict says that a string is never taken for a time.
	strict bool
	// bareIsWall says that the type TIMESTAMP has no zone.
	bareIsWall bool
	// dayBack moves a date by days, where that has a shorter spelling.
	dayBack string
}

// byKind holds a pattern for each kind.
type byKind struct{ date, timestamp, datetime string }

func (b byKind) of(kind Kind) string {
	switch kind {
	case Date:
		return b.date
	case Datetime:
		return b.datetime
	}
	return b.timestamp
}

func same(pattern string) byKind { return byKind{pattern, pattern, pattern} }

// widening is for an operation that turns a date into a timestamp.
func widening(pattern string) byKind {
	return byKind{"cast(" + pattern + " as date)", pattern, pattern}
}

func casts(timestamp, datetime string) byKind {
	return byKind{"cast($x as date)", "cast($x as " + timestamp + ")", "cast($x as " + datetime + ")"}
}

const truncate = "date_trunc('$u', $x)"

func bigquery() Dialect {
	return Dialect{
		zoned:   true,
		today:   "current_date()",
		now:     byKind{timestamp: "current_timestamp()", datetime: "current_datetime()"},
		cast:    byKind{"date($x)", "timestamp($x)", "datetime($x)"},
		literal: byKind{"date $x", "timestamp $x", "datetime $x"},
		back:    byKind{"date_sub($x, interval $n $u)", "timestamp_sub($x, interval $n $u)", "datetime_sub($x, interval $n $u)"},
		start:   byKind{"date_trunc($x, $u)", "timestamp_trunc($x, $u)", "datetime_trunc($x, $u)"},
		wall:    byKind{timestamp: "datetime($x, $z)", datetime: "datetime(timestamp($x), $z)"},
		instant: byKind{timestamp: "timestamp($x, $z)", datetime: "datetime(timestamp($x, $z))"},
	}
}

func snowflake() Dialect {
	return Dialect{
		bareIsWall: true,
		today:      "current_date",
		now:        byKind{timestamp: "current_timestamp", datetime: "sysdate()"},
		cast:       casts("timestamp_tz", "timestamp_ntz"),
		literal:    casts("timestamp_tz", "timestamp_ntz"),
		back:       same("dateadd($u, -$n, $x)"),
		start:      same(truncate),
		wall:       byKind{timestamp: "convert_timezone('UTC', $z, cast($x as timestamp_ntz))", datetime: "convert_timezone('UTC', $z, $x)"},
		instant:    byKind{timestamp: "cast(convert_timezone($z, 'UTC', $x) as timestamp_tz)", datetime: "convert_timezone($z, 'UTC', $x)"},
	}
}

func postgres() Dialect {
	return Dialect{
		bareIsWall: true,
		today:      "current_date",
		now:        byKind{timestamp: "current_timestamp", datetime: "cast(current_timestamp as timestamp)"},
		cast:       casts("timestamptz", "timestamp"),
		literal:    byKind{"date $x", "cast($x as timestamptz)", "timestamp $x"},
		back:       widening("$x - interval '$n $u'"),
		dayBack:    "$x - $n",
		start:      widening(truncate),
		wall:       byKind{timestamp: "timezone($z, $x)", datetime: "timezone($z, timezone('UTC', $x))"},
		instant:    byKind{timestamp: "timezone($z, $x)", datetime: "timezone('UTC', timezone($z, $x))"},
	}
}

func redshift() Dialect {
	d := postgres()
	d.now.datetime = "getdate()"
	// dateadd takes no timestamptz, and an interval of months cannot be added to a column.
	d.back = widening("dateadd($u, -$n, $x)")
	d.back.timestamp = "cast(dateadd($u, -$n, cast($x as timestamp)) as timestamptz)"
	d.wall.datetime, d.instant.datetime = "convert_timezone('UTC', $z, $x)", "convert_timezone($z, 'UTC', $x)"
	return d
}

func spark() Dialect {
	return Dialect{
		today:   "current_date()",
		now:     byKind{timestamp: "current_timestamp()", datetime: "localtimestamp()"},
		cast:    casts("timestamp", "timestamp_ntz"),
		literal: byKind{"date $x", "timestamp $x", "cast($x as timestamp_ntz)"},
		back:    same("$x - interval $n $u"),
		dayBack: "date_sub($x, $n)",
		start:   byKind{"trunc($x, '$u')", truncate, "cast(" + truncate + " as timestamp_ntz)"},
		wall:    same("from_utc_timestamp($x, $z)"),
		instant: byKind{timestamp: "to_utc_timestamp($x, $z)", datetime: "cast(to_utc_timestamp($x, $z) as timestamp_ntz)"},
	}
}

func athena() Dialect {
	return Dialect{
		bareIsWall: true,
		today:      "current_date",
		now:        byKind{timestamp: "current_timestamp", datetime: "localtimestamp"},
		strict:     true,
		cast:       casts("timestamp with time zone", "timestamp"),
		literal:    byKind{"date $x", "timestamp $x", "timestamp $x"},
		back:       same("date_add('$u', -$n, $x)"),
		start:      same(truncate),
		wall:       same("cast($x at time zone $z as timestamp)"),
		instant:    byKind{timestamp: "at_timezone(with_timezone($x, $z), 'UTC')", datetime: "cast(with_timezone($x, $z) at time zone 'UTC' as timestamp)"},
	}
}

// For gives an adapter's dialect. The default is BigQuery's.
func For(adapter string) Dialect {
	switch adapter {
	case "snowflake":
		return snowflake()
	case "postgres", "duckdb":
		return postgres()
	case "redshift":
		return redshift()
	case "spark", "databricks":
		return spark()
	case "athena":
		return athena()
	}
	return bigquery()
}
