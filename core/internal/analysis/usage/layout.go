package usage

import (
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// isoLayouts are those of the functions that take none.
var isoLayouts = map[string]string{"from_iso8601_timestamp": time.RFC3339, "from_iso8601_date": time.DateOnly}

// layoutOf gives Go's layout for a format in the warehouse's language, or "" if it is no literal.
func (u *Usage) layoutOf(format value) string {
	if format.literal == nil {
		return ""
	}
	text, dialect := *format.literal, u.model.Traits.Dialect
	switch percent := strings.Contains(text, "%"); {
	case percent && dialect.Has(syntax.WholeAliasLists):
		// Athena has MySQL's elements.
		return strings.NewReplacer("%Y", "2006", "%y", "06", "%m", "01", "%c", "1", "%d", "02", "%e", "2", "%H", "15", "%h", "03", "%i", "04", "%s", "05", "%S", "05",
			".%f", ".000", "%T", time.TimeOnly, "%b", "Jan", "%M", "January", "%p", "PM").Replace(text)
	case percent || !u.foreign():
		return strings.NewReplacer("%Y", "2006", "%y", "06", "%m", "01", "%d", "02", "%H", "15", "%M", "04", "%S", "05", "%b", "Jan",
			"%B", "January", "%h", "Jan", "%a", "Mon", "%A", "Monday", "%e", "2", "%j", "002", "%E4Y", "2006", "%D", "01/02/06",
			"%I", "03", "%l", "3", "%k", "15", "%p", "PM", "%R", "15:04", "%E3S", "05.000", "%E6S", "05.000000", "%Z", "MST",
			"%F", time.DateOnly, "%T", "15:04:05", "%E*S", "05", "%Ez", "-07:00", "%z", "-0700").Replace(text)
	case dialect.Has(syntax.WholeAliasLists):
		// Spark and Athena have Java's.
		return strings.NewReplacer("'T'", "T", "'Z'", "Z", "yyyy", "2006", "YYYY", "2006", "yy", "06", "MMMM", "January", "MMM", "Jan", "MM", "01", "M", "1", "dd", "02", "d", "2",
			"HH", "15", "hh", "03", "mm", "04", "ss", "05", "S", "0", "XXX", "Z07:00", "Z", "-0700", "a", "PM").Replace(text)
	}
	return strings.NewReplacer(`"`, "", "YYYY", "2006", "YY", "06", "MONTH", "January", "MON", "Jan", "MM", "01", "DD", "02", "HH24", "15", "HH12", "03", "HH", "03",
		"MI", "04", "SS", "05", ".FF3", ".000", ".FF6", ".000000", ".FF", ".000", ".MS", ".000", ".US", ".000000", "TZH:TZM", "-07:00", "AM", "PM").Replace(strings.ToUpper(text))
}
