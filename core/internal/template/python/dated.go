package python

import (
	"time"

	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/scenario"
)

// dateKey is the one key of an object that stands for a date or a datetime, which JSON lacks.
const dateKey = "$date"

// ToDatedJSON is ToJSON for vars, whose dates FromJSON must give back as dates.
func ToDatedJSON(value jinja.Value) any {
	converter := jsonConverter{room: jinja.MaxSize, dated: true}
	return converter.convert(value)
}

// IsDate reports whether an object stands for a date or a datetime.
func IsDate(object scenario.Object) bool { return dateIn(object) != nil }

func dateIn(object scenario.Object) jinja.Value {
	if len(object) != 1 || object[0].Key != dateKey {
		return nil
	}
	text, _ := object[0].Value.(string)
	for layout, convert := range map[string]func(time.Time) jinja.Value{
		time.DateOnly: NewDate, "2006-01-02T15:04:05": NewNaiveDatetime, time.RFC3339: NewOffsetDatetime,
	} {
		if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil && t.Year() > 0 {
			return convert(t)
		}
	}
	return nil
}
