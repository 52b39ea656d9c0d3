package keyed

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/rewrite/draft"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// key is a unique_key that the model could have.
type key struct {
	columns []string
	// reason is zero for the user's own.
	reason messages.Text
	// shared says that several rows have one value, as when a delete goes by the day. A new filter could then delete rows that it does not select.
	shared bool
}

func (k key) has(column string) bool {
	return slices.ContainsFunc(k.columns, func(name string) bool { return strings.EqualFold(name, column) })
}

func (k key) covers(other key) bool {
	return !slices.ContainsFunc(other.columns, func(name string) bool { return !k.has(name) })
}

// keys are the user's, and then the one that the SELECT shows. A column's name alone is too little to delete rows by.
func (w *writer) keys() (keys []key) {
	shown, given := w.shownKey(), w.Model.Config.UniqueKey
	if given.True() {
		own := key{columns: given.Texts()}
		if len(shown.columns) > 0 && own.covers(shown) {
			return []key{own}
		}
		own.shared = w.Model.Behaviour().Effect != strategy.Merges && len(shown.columns) > 0 && (shown.covers(own) || w.isDay(own))
		if !own.shared || w.To.Behaviour().Effect == strategy.DeletesByKey {
			keys = append(keys, own)
		}
	}
	if len(shown.columns) > 0 {
		keys = append(keys, shown)
	}
	return keys
}

// periodKey deletes each selected period whole, and with it any group that has lost its rows. Only a delete can go by that.
func (w *writer) periodKey() []key {
	if len(w.groups) == 0 || w.To.Behaviour().Effect != strategy.DeletesByKey {
		return nil
	}
	if t := w.windowTime(); t.Stored != "" && w.isPeriod(t) {
		return []key{{columns: []string{t.Stored}, reason: messages.New("keyed.key_of_periods")}}
	}
	return nil
}

func (w *writer) isDay(k key) bool {
	return w.filter != nil && len(k.columns) == 1 && w.isPeriod(w.filter.Output(k.columns[0]))
}

// shownKey is what the last grouping of the driving input goes by, or else that input's key.
func (w *writer) shownKey() key {
	f := w.filter
	if f == nil {
		return key{}
	}
	terms, reason := f.Key, messages.New("keyed.key_of_input", "input", f.Input.Name())
	grouped := false
	for _, g := range f.Branch.Groups {
		if !g.Reduces() || isDistinct(g) && dropsCopies(f, g) || !slices.Contains(g.Below.Scans, f.Scan) {
			continue
		}
		terms, reason, grouped = nil, messages.New("keyed.key_of_groups"), true
		for _, v := range g.By {
			terms = append(terms, f.Spell(v))
		}
	}
	if !grouped && w.multipliesRows() {
		return key{}
	}
	k := key{reason: reason}
	for _, t := range terms {
		if t.Stored == "" {
			return key{}
		}
		k.columns = append(k.columns, t.Stored)
	}
	return k
}

// multipliesRows reports whether a row of the input can surely come out more than once.
func (w *writer) multipliesRows() (found bool) {
	read := w.Model.Selection()
	for _, stage := range read.Stages {
		if !slices.Contains(stage.Scans, w.filter.Scan) {
			continue
		}
		syntax.Inspect(stage.Node.From, func(n syntax.Node) bool {
			switch n := n.(type) {
			case *syntax.Unnest, *syntax.Unpivot:
				found = true
			case *syntax.Source:
				found = found || n.Lateral
			case *syntax.Query:
				return false
			}
			return true
		})
	}
	return found || len(read.Branches) > 1
}

// withPredicates gives a filter its key, and each choice of incremental_predicates.
func (w *writer) withPredicates(k key, o option) []draft.Candidate {
	plain := o.Candidate
	if !k.reason.IsZero() {
		var value any = k.columns[0]
		if len(k.columns) > 1 {
			value = listOf(k.columns...)
		}
		plain = setting(plain, "unique_key", value, messages.New("keyed.key", "key", strings.Join(k.columns, ", "), "why", k.reason))
	}
	if !w.To.Behaviour().ReadsPredicates {
		return []draft.Candidate{plain}
	}
	if given := w.To.Config.PredicatesInForce(); given.True() {
		without := setting(plain, given.Key, nil, messages.New("keyed.predicate_removed", "key", given.Key))
		if o.kept && w.Model.Behaviour().ReadsKey {
			return []draft.Candidate{plain, without}
		}
		return []draft.Candidate{without}
	}
	if predicate, reason := w.predicate(k, o); predicate != "" {
		return []draft.Candidate{setting(plain, "incremental_predicates", listOf(predicate), reason), plain}
	}
	return []draft.Candidate{plain}
}

// predicate keeps a merge to the partitions that the filter selects, where no selected row can have its old version in another.
// It is a day wider, as midnight may pass between the SELECT and the MERGE.
func (w *writer) predicate(k key, o option) (string, messages.Text) {
	field := selection.PartitionOf(w.To.Model).Field
	becomesMerge := w.To.Behaviour().Effect == strategy.Merges && w.Model.Behaviour().Effect != strategy.Merges
	if !becomesMerge || field == "" || !o.from.Type.HasDate() || !w.filter.Branch.Output(field).Same(o.on) {
		return "", messages.Text{}
	}
	sql := "DBT_INTERNAL_DEST." + field + " >= " + o.dayBefore
	switch stated := w.Scenario.Needs; {
	case k.has(field):
		return sql, messages.New("keyed.predicate_in_key", "column", field)
	case stated != scenario.Needs{} && !stated.Moves && len(w.groups) == 0 && w.isEventTime(o.on):
		return sql, messages.New("keyed.predicate_stays", "column", field)
	}
	return "", messages.Text{}
}

func setting(c draft.Candidate, name string, value any, reason messages.Text) draft.Candidate {
	c.Config = append(slices.Clip(c.Config), scenario.Member{Key: name, Value: value})
	c.Changes = append(slices.Clip(c.Changes), draft.Change{Code: name, Reason: reason, Key: name})
	return c
}

func listOf(texts ...string) (list []any) {
	for _, text := range texts {
		list = append(list, text)
	}
	return list
}
