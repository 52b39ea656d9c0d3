package mend

import (
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
)

// caughtUp also counts a window from the newest row in the table.
// The clock stays, as a row that is dated in the future would otherwise move the window past rows yet to come.
func (m *mender) caughtUp() []draft.Candidate {
	if m.does(strategy.Appends, strategy.ReplacesListed, strategy.ReplacesWindow, strategy.ReplacesMatching) {
		return nil
	}
	var column string
	edits := m.everyBound(onClock, func(c *selection.Condition) []edit.Edit {
		if column = m.storing(c.Subject.Column); column == "" {
			return nil
		}
		kind := m.storedKind(column)
		newest := m.dialect.Cast(m.dialect.Watermark(column, kind, "{{ this }}"), kind, m.sourceKind(c))
		return m.orFrom(c, newest)
	})
	return proposal("window_catches_up", messages.New("mend.catches_up", "column", column), edits)
}

// orFrom lets a row pass a lower bound, or else a copy of it that starts from another time.
func (m *mender) orFrom(c *selection.Condition, start string) []edit.Edit {
	edits, source := m.editor.Wrap(c.Node, "(", ""), m.editor.Wrap(c.Bound.Source, "", "")
	if !c.Lower() || edits == nil || source == nil {
		return nil
	}
	from, to, clockFrom, clockTo := edits[0].Place, edits[1].Place, source[0].Place, source[1].Place
	if clockFrom.Source != from.Source || clockFrom.Start < from.Start || clockTo.End > to.End {
		return nil
	}
	text := from.Source.Text
	line := text[strings.LastIndexByte(text[:from.Start], '\n')+1:]
	indent := line[:len(line)-len(strings.TrimLeft(line, " \t"))]
	edits[1].Text = edit.LineEnd(text) + indent + "  or " + text[from.Start:clockFrom.Start] + start + text[clockTo.End:to.End] + ")"
	return edits
}
