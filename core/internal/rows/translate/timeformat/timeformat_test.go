//go:build cgo

package timeformat_test

import (
	"regexp"
	"testing"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/duckdb"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	tf "github.com/increlab/increlab/core/internal/rows/translate/timeformat"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/testkit"
)

var raised = regexp.MustCompile(`increlab-(reject|unsupported)`)

func literal(text string) duck.Expr {
	return duck.Expr{SQL: duck.Quote(text), Type: typed.Of(typed.String), Literal: &text}
}

func outcome(db *duckdb.Engine, x duck.Expr, err error) string {
	if err != nil {
		return diag.CodeOf(err)
	}
	rows, err := db.Query("SELECT coalesce(CAST(" + x.SQL + " AS VARCHAR), 'NULL')")
	switch {
	case err == nil:
		return *rows[0][0]
	case raised.MatchString(err.Error()):
		return raised.FindStringSubmatch(err.Error())[1]
	}
	return err.Error()
}

// The outcomes in this file are model-derived from each vendor's reference.
func TestPrint(t *testing.T) {
	db := testkit.Open(t, duckdb.Open)
	at := duck.As("'2027-01-03 16:05:09.012789'", typed.Of(typed.Datetime))
	for _, c := range []struct {
		language      tf.Language
		pattern, want string
	}{
		{tf.Postgres, `yyyy-mm-dd"T"HH24:MI:SS.MS US`, "2027-01-03T16:05:09.012 012789"},
		{tf.Postgres, "Month|FMMONTH|mon|Day|FMDD|DY", "January  |JANUARY|jan|Sunday   |3|SUN"},
		{tf.Postgres, "IYYY-IW-ID D W WW Q DDD", "2026-53-7 1 1 01 1 003"},
		{tf.Postgres, "FMHH:MI am 100% 年$", "4:05 pm 100% 年$"},
		{tf.Postgres, "DDth", duck.UnsupportedSQL},
		{tf.Postgres, "J", duck.UnsupportedSQL},
		{tf.Postgres, "OF", duck.UnsupportedSQL},
		{tf.Redshift, "SS.FF3", duck.UnsupportedSQL},
		{tf.Snowflake, "yyyy-mm-ddThh:mi:ss.ff", "2027-01-03T16:05:09.012789000"},
		{tf.Snowflake, "DY MON MMMM HH12 AM FF2", "Sun Jan January 04 PM 01"},
		{tf.Snowflake, "YYYY-WW", duck.UnsupportedSQL},
		{tf.Java, "yyyy-MM-dd'T'HH:mm:ss.SSS", "2027-01-03T16:05:09.012"},
		{tf.Java, "EEEE d/M/yy h 'o''clock' a QQQ", "Sunday 3/1/27 4 o'clock PM Q1"},
		{tf.Java, "YYYY-MM", duck.UnsupportedSQL},
		{tf.Joda, "YYYY xxxx-ww-e ss.SSS", "2027 2026-53-7 09.013"},
		{tf.MySQL, "%W %e %M %c %T %r %x-%v %%", "Sunday 3 January 1 16:05:09 04:05:09 PM 2026-53 %"},
		{tf.MySQL, "%U", duck.UnsupportedSQL},
	} {
		x, err := c.language.Print(duck.Call{Name: "f"}, at, literal(c.pattern))
		if got := outcome(db, x, err); got != c.want {
			t.Errorf("%s\n got %.300s\nwant %s", c.pattern, got, c.want)
		}
	}
}

func TestParse(t *testing.T) {
	db := testkit.Open(t, duckdb.Open)
	for _, c := range []struct {
		language            tf.Language
		safe                bool
		text, pattern, want string
	}{
		{tf.Postgres, false, "2026-2-7 10:00", "YYYY-MM-DD", "2026-02-07 00:00:00"},
		{tf.Postgres, false, "07 FEB 26 12:30 am", "DD Mon YY HH:MI AM", "2026-02-07 00:30:00"},
		{tf.Postgres, false, "20260230", "YYYYMMDD", "reject"},
		{tf.Postgres, false, "soon", "YYYYMMDD", "reject"},
		{tf.Postgres, false, "2026/02/07", "YYYY-MM-DD", "unsupported"},
		{tf.Postgres, false, "02-07", "MM-DD", duck.UnsupportedSQL},
		{tf.Redshift, false, "20260230", "YYYYMMDD", "unsupported"},
		{tf.Snowflake, false, "2026-02-07 01:02:03.450000000", "yyyy-mm-dd hh24:mi:ss.ff", "2026-02-07 01:02:03.45"},
		{tf.Snowflake, true, "07/02/2026", "YYYY-MM-DD", "NULL"},
		{tf.Snowflake, true, "01/01/69", "DD/MM/YY", "unsupported"},
		{tf.Java, false, "2026-02-07T09:00:00+09:00", "yyyy-MM-dd'T'HH:mm:ssXXX", "2026-02-07 00:00:00"},
		{tf.Java, false, "2026-02-07T09:00:00Z", "yyyy-MM-dd'T'HH:mm:ssXXX", "2026-02-07 09:00:00"},
		{tf.Java, true, "2026-13-01", "yyyy-MM-dd", "NULL"},
		{tf.Java, true, "", "yyyy-MM-dd", "NULL"},
		{tf.Java, true, "2026-2-7", "yyyy-MM-dd", "unsupported"},
		{tf.Java, false, "7/2/2026", "d/M/yyyy", "2026-02-07 00:00:00"},
		{tf.MySQL, false, "2026-02-07 01:02:03.456789", "%Y-%m-%d %T.%f", "2026-02-07 01:02:03.456"},
		{tf.MySQL, false, "2026-02-07 01:02", "%Y-%m-%d", "reject"},
	} {
		x, err := c.language.Parse(duck.Call{Name: "f", Safe: c.safe}, literal(c.text), literal(c.pattern), typed.Timestamp)
		if got := outcome(db, x, err); got != c.want {
			t.Errorf("%s as %s\n got %.300s\nwant %s", c.text, c.pattern, got, c.want)
		}
	}
}
