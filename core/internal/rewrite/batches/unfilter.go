package batches

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// dropFilter leaves the SELECT of a first run, without what only the later runs used.
func (r *rewriting) dropFilter() error {
	if r.Model.Selection().ReadsOwnTable() && !r.onlyFiltersByOwnTable() {
		return draft.Cannot(messages.New("batches.reads_own_table"))
	}
	if err := r.read(asFirstRun(r.text)); err != nil {
		return err
	}
	if err := r.read(r.withoutFilterMacros()); err != nil {
		return err
	}
	if first := r.Model.First().SQL; !r.sameWords(r.model().First().SQL, first) || !r.sameWords(r.model().Incremental().SQL, first) {
		return draft.Cannot(messages.New("batches.filter_stays"))
	}
	if r.text != r.Scenario.Model {
		r.explain("filter_removed", messages.New("batches.filter_removed"))
	}
	text, names := withoutOrphans(r.withoutWindowConfig(), r.Scenario.Model)
	if len(names) > 0 {
		r.explain("variable_removed", messages.New("batches.variable_removed", "names", strings.Join(names, ", ")))
	}
	return r.read(text)
}

// onlyFiltersByOwnTable reports whether the model's own table is joined just to leave out the rows that it has.
func (r *rewriting) onlyFiltersByOwnTable() bool {
	selected := r.Model.Selection()
	return !selected.KeepsOwnRows() && !slices.ContainsFunc(selected.Branches, func(b selection.Branch) bool { return b.Find(selection.AntiJoin) == nil })
}

func (r *rewriting) sameWords(a, b string) bool {
	dialect := r.Model.Traits.Dialect
	return slices.EqualFunc(syntax.Words(a, dialect), syntax.Words(b, dialect), func(a, b syntax.Token) bool { return a.Text == b.Text })
}

// withoutFilterMacros cuts the tags that print a whole comparison, which the first run does not make.
func (r *rewriting) withoutFilterMacros() string {
	text, printing := r.text, []diag.Place{}
	for _, c := range r.model().Selection().Comparisons {
		if !c.Always {
			printing = append(printing, r.model().Incremental().Origins.Place(c.Node.Range().Start, c.Node.Range().End))
		}
	}
	for _, tag := range slices.Backward(tagsOf(r.text)) {
		if slices.ContainsFunc(printing, func(p diag.Place) bool { return p.Start == tag.Start && p.End == tag.End }) {
			text = cut(text, tag.Start, tag.End)
		}
	}
	return text
}

// withoutWindowConfig unsets the keys that spell the old window, so that their variables can go too.
func (r *rewriting) withoutWindowConfig() string {
	s := r.Scenario
	s.Model = r.text
	for _, key := range []string{"partitions", "incremental_predicates", "predicates"} {
		if !r.Model.Config.Setting(key).Has() {
			continue
		}
		r.config = r.config.With(key, nil)
		r.changes = append(r.changes, draft.Change{Code: key, Key: key, Reason: messages.New("batches.window_key_removed", "key", key)})
		// What stays is unset with the rest of the config, or refused there.
		if unset, err := edit.Set(s, scenario.Object{{Key: key}}); err == nil {
			s.Model = unset.Scenario.Model
		}
	}
	return s.Model
}
