package mend

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/messages"
)

// wholeGroups selects every row of each group in which the filter finds one. Any one of the values that rows are grouped by will do.
func (m *mender) wholeGroups() (all []draft.Candidate) {
	f, err := m.Filter()
	if err != nil || f.Text == "" || !m.keyed() || m.Witness.Cause != "partial_rows" {
		return nil
	}
	var tried []string
	for _, group := range f.Branch.Groups {
		for _, by := range group.By {
			term := f.Spell(by).SQL
			if term == "" || slices.Contains(tried, term) {
				continue
			}
			tried = append(tried, term)
			sql := term + " in (\n  select " + term + "\n  from " + indent(f.From) + "\n  where " + indent(f.Text) + "\n)"
			if by.Column == nil || by.Column != f.EventTime.Value.Column {
				// IN never finds the group of NULLs.
				sql = "(" + term + " is null or " + sql + ")"
			}
			all = append(all, proposal("whole_groups", messages.New("mend.whole_groups", "by", term), f.Replace(sql))...)
		}
	}
	return all
}

func indent(sql string) string { return strings.ReplaceAll(sql, "\n", "\n  ") }
