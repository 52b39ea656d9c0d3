package findings

import (
	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

func overwriteDropsHistory(f *filter, b selection.Branch) []Finding {
	const code = "overwrite_drops_history"
	deletes := f.Behaviour.DeletesUnselected && !f.Unknown(f.Behaviour.UnselectedKey)
	if !f.does(strategy.ReplacesTable) && !deletes || f.KeepsOwnRows() {
		return nil
	}
	c := firstThat(selection.Leaves(b.Conditions), func(c *selection.Condition) bool {
		return c.Kind == selection.AntiJoin || c.Lower() && !c.Always && b.Window(c.Subject.Column, selection.Run{Now: f.Now, Newest: f.Now}).Bounded()
	})
	switch {
	case c == nil:
		return nil
	case !deletes:
		return []Finding{warning(code, f.place(c.Node), messages.New("filter.drops_history"))}
	}
	narrowing := selection.ReadTests(f.Model.Model, f.Model.Config.Setting(f.Behaviour.UnselectedKey))
	switch wider, known := f.deletesBeyond(b, narrowing); {
	case narrowing.Key == "" || wider:
		return []Finding{warning(code, f.place(c.Node), messages.New("overlap.deletes_unselected"))}
	case known:
		return nil
	}
	return []Finding{note(code, f.place(c.Node), messages.New("overlap.deletes_some_unselected", "key", narrowing.Key))}
}
