package draft

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/messages"
)

// Filtered is the user's model with its filter, also for a subject that Unfiltered gave.
func (s *Subject) Filtered() *analysis.Model { return cmp.Or(s.filtered, s.Model) }

// Becomes is the edit of the whole model.
func (s *Subject) Becomes(text string) []edit.Edit {
	return []edit.Edit{edit.Replace(edit.Source(s.Scenario, "model"), 0, len(s.Scenario.Model), text)}
}

// withText is the subject with another text for its model, or nil if dbt would refuse that.
func (s *Subject) withText(text string) *Subject {
	other := *s
	other.Scenario.Model, other.Pane.Model = text, text
	own := other.Scenario
	own.Placeholders = true
	model, err := s.Cache.Parse(own)
	if err != nil {
		return nil
	}
	if other.Model = analysis.Of(model); other.Model.Incremental().Err != nil {
		return nil
	}
	return &other
}

// Unfiltered is the subject with the SELECT of a first run on every run. Its error is a Cannot.
func (s *Subject) Unfiltered() (*Subject, error) {
	if s.Model.Selection().ReadsOwnTable() && !onlyFiltersByOwnTable(s.Model.Selection()) {
		return nil, Cannot(messages.New("batches.reads_own_table"))
	}
	bare := s.withText(asFirstRun(s.Scenario.Model))
	if bare != nil {
		bare = s.withText(bare.withoutFilterMacros())
	}
	if first := s.Model.First().SQL; bare == nil || !s.sameWords(bare.Model.First().SQL, first) || !s.sameWords(bare.Model.Incremental().SQL, first) {
		return nil, Cannot(messages.New("batches.filter_stays"))
	}
	bare.filtered = s.Model
	return bare, nil
}

// onlyFiltersByOwnTable reports whether the model's own table is joined just to leave out the rows that it has.
func onlyFiltersByOwnTable(selected *selection.Selection) bool {
	return !selected.KeepsOwnRows() && !slices.ContainsFunc(selected.Branches, func(b selection.Branch) bool { return b.Find(selection.AntiJoin) == nil })
}

func (s *Subject) sameWords(a, b string) bool {
	dialect := s.Model.Traits.Dialect
	return slices.EqualFunc(syntax.Words(a, dialect), syntax.Words(b, dialect), func(a, b syntax.Token) bool { return a.Text == b.Text })
}

// withoutFilterMacros cuts the tags that print a whole comparison, which the first run does not make.
func (s *Subject) withoutFilterMacros() string {
	text, printing := s.Scenario.Model, []diag.Place{}
	for _, c := range s.Model.Selection().Comparisons {
		if !c.Always {
			printing = append(printing, s.Model.Incremental().Origins.Place(c.Node.Range().Start, c.Node.Range().End))
		}
	}
	for _, tag := range slices.Backward(tagsOf(text)) {
		if slices.ContainsFunc(printing, func(p diag.Place) bool { return p.Start == tag.Start && p.End == tag.End }) {
			text = cut(text, tag.Start, tag.End)
		}
	}
	return text
}

// toWriteAnew is the subject without a filter that cannot be edited in place. It is nil if it can, or if more than the filter would go.
func (s *Subject) toWriteAnew() *Subject {
	if _, err := s.Filters(); err == nil || !s.testsOneInput() {
		return nil
	}
	bare, err := s.Unfiltered()
	if err != nil || choices(bare.Scenario.Model) < choices(s.Scenario.Model) || writes(bare.Scenario.Model) < writes(s.Scenario.Model) {
		return nil
	}
	return bare
}

// takenFrom makes the candidates that give the bare subject a filter into edits of this one.
func (s *Subject) takenFrom(bare *Subject, proposed []Candidate) (candidates []Candidate) {
	for _, c := range proposed {
		if edited, ok := edit.Apply(bare.Scenario, c.Edits...); ok && len(c.Edits) > 0 {
			c.Edits = s.Becomes(edited.Model)
			candidates = append(candidates, c.With(Candidate{Changes: []Change{{Code: "filter_rewritten", Reason: messages.New("locate.anew")}}}))
		}
	}
	return candidates
}

// testsOneInput reports whether no side's rows are picked by a change in any of several inputs, which a new filter would not follow.
func (s *Subject) testsOneInput() bool {
	return !slices.ContainsFunc(s.Model.Selection().Branches, func(b selection.Branch) bool {
		var tested *selection.Scan
		return slices.ContainsFunc(selection.Leaves(b.Conditions), func(c *selection.Condition) bool {
			return c.Moves() && slices.ContainsFunc(selection.Ingredients(c.Subject), func(v selection.Value) bool {
				tested = cmp.Or(tested, v.Column.Scan)
				return v.Column.Scan != nil && (v.Column.Scan != tested || !drives(tested))
			})
		})
	})
}

// choices counts the tests by which the model does something else under other settings, such as a backfill.
func choices(text string) (count int) {
	for _, tag := range tagsOf(text) {
		if (tag.Opens("if") || tag.Opens("elif")) && slices.ContainsFunc(tag.Tokens, func(t lex.Token) bool {
			return slices.Contains(strings.Fields("var env_var target flags"), t.Text)
		}) {
			count++
		}
	}
	return count
}

// MarksSides reports whether the filter has a watermark for a part of the table's rows, as for each source of a UNION.
func (s *Subject) MarksSides() bool {
	read := s.Filtered().Selection()
	return len(read.Branches) > 1 && slices.ContainsFunc(read.Comparisons, func(c *selection.Condition) bool { return c.Bound.Among != "" })
}
