package overwrite

import (
	"cmp"
	"time"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/rewrite/spell"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
)

// partitions is how the table is divided, and by which clock.
type partitions struct {
	field string
	kind  spell.Kind
	// unit is Exact where each value is a partition, and width is that of an integer range.
	unit  moment.Grain
	width int
	// period is what a window starts at the start of: a day at least.
	period moment.Grain
	// zone is the one whose days the column counts, or "" for UTC.
	zone string
	// behind is how many days the column can be behind the start of that clock's period, and ahead says that it can be after the clock.
	behind int
	ahead  bool
}

func partitionsOf(m *analysis.Model, sql spell.Dialect) partitions {
	of, selected := selection.PartitionOf(m.Model), m.Selection()
	p := partitions{field: of.Field, kind: of.Type, unit: of.Unit, width: of.Width, period: max(of.Unit, moment.ByDay)}
	shape, err := m.Shape()
	if err != nil || len(selected.Branches) == 0 {
		return p
	}
	b := selected.Branches[0]
	// A predicate may go by any time, whatever divides the table.
	if m.Behaviour().Effect == strategy.ReplacesMatching && !b.Output(p.field).Type().HasDate() {
		p.field, _ = shape.LikelyTime()
	}
	value := b.Output(p.field)
	p.kind = cmp.Or(p.kind, value.Type())
	if p.kind == spell.Unknown && p.field != "" {
		p.kind = sql.KindOf(shape.TimeType(p.field))
	}
	switch grain := value.Grain(); {
	case grain <= p.period:
	case p.kind == spell.Date && (grain == moment.ByMonth || grain == moment.ByYear):
		p.period = grain
	default:
		p.behind = grain.DaysInto()
	}
	p.readClock(b, value, selected.Now)
	return p
}

// readClock takes the zone that the column is converted to. A date that comes as it is has the zone that today's filter gives it.
func (p *partitions) readClock(b selection.Branch, value selection.Value, now time.Time) {
	lead := value.Offset(now) + value.Shift(now)
	if zone := value.Zone(); zone != "" && offset(zone, now) == value.Offset(now) {
		p.zone, lead = zone, value.Shift(now)
	} else if value.Plain() && p.kind != spell.Timestamp {
		for _, c := range b.Moving() {
			if c.Subject.Column == value.Column && c.Bound.Origin == selection.FromClock {
				p.zone = cmp.Or(p.zone, c.Bound.Zone())
			}
		}
	}
	p.ahead = lead > 0
	p.behind += int((max(0, -lead) + day - 1) / day)
}

const day = 24 * time.Hour

func offset(zone string, at time.Time) time.Duration {
	location, known := moment.Zone(zone)
	if !known {
		return 0
	}
	return moment.Step{Zone: location}.Apply(at).Sub(at)
}

// key is what all the rows of a partition agree in.
func (w *writer) key(at place) string {
	if w.by.unit == moment.Exact || at.value.Grain() >= w.by.unit && w.by.kind == spell.Date {
		return at.column
	}
	return w.sql.Start(at.column, w.by.kind, w.by.unit.String())
}
