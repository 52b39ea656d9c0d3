package panes

import (
	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/sql/moment"
	"github.com/increlab/increlab/core/messages"
)

// draft is a pane as its adapter sees it.
type draft struct {
	comparison *Comparison
	pane       *Pane
}

func (d draft) Model() *dbt.Model { return d.comparison.Model }

func (d draft) Assume(key string, value any, why messages.Text) { d.pane.assumeConfig(key, value, why) }

func (d draft) LikelyTime() (column, dataType string) {
	if named := d.Model().Config.EventTime.Text(); named != "" {
		return named, d.TimeType(named)
	}
	return d.comparison.Shape.LikelyTime()
}

func (d draft) Set(key string, value any) { d.pane.set(key, value) }

func (d draft) TimeType(column string) string { return d.comparison.Shape.TimeType(column) }

func (d draft) Selected(column string, unit moment.Period) (newest, oldest int, zone string, known bool) {
	recent, known := analysis.Of(d.Model()).Selection().Recent(column, unit)
	return recent.Newest, recent.Oldest, recent.Zone, known
}
