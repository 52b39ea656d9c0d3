package findings

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/selection"
	"github.com/increlab/increlab/core/internal/warehouse/standard"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// unread reports whether a key is known to be set, under a known strategy, and the user's own Jinja has no use for it.
func (s *Subject) unread(key string) bool {
	return s.Behaviour.Effect != strategy.Unknown && s.Model.Config.Setting(key).True() && !s.Unknown(key) && !s.reads(key)
}

func keyIgnored(s *Subject) []Finding {
	const key = "unique_key"
	if s.Behaviour.ReadsKey || !s.unread(key) {
		return nil
	}
	found := note("key_ignored", s.keyPlace(key), messages.New("finding.key_ignored_by_overwrite"))
	switch effect := s.Behaviour.Effect; {
	case effect == strategy.Appends:
		found.Message = messages.New("finding.key_ignored_by_append")
	case effect == strategy.ReplacesTable:
		found.Message = messages.New("key.ignored_by_rebuild")
		return []Finding{found.fixedBy(s.removal(key))}
	case s.filtered().keyHoldsPartition():
		return nil
	}
	// Without the key, a row that moves is still kept twice.
	if found = s.ifMoved(found); found.Severity == scenario.Note {
		found.Fix = s.removal(key)
	}
	return []Finding{found}
}

// keyHoldsPartition reports whether a key cannot move, as it has the column that rows are replaced by, or is made from it.
func (f *filter) keyHoldsPartition() bool {
	columns := f.Model.Partitioning().Columns
	if f.does(strategy.ReplacesWindow) {
		columns = []string{f.Model.Config.EventTime.Text()}
	} else if len(columns) == 0 {
		columns = []string{f.Partition.Field}
	}
	return !slices.ContainsFunc(columns, func(column string) bool {
		return !f.inKey(column) && !slices.ContainsFunc(f.Model.Config.UniqueKey.Texts(), func(key string) bool { return f.madeFrom(key, column) })
	})
}

// madeFrom reports whether a key is made from all that a column is, as a surrogate key may be.
func (f *filter) madeFrom(key, column string) bool {
	b := f.Branches[0]
	parts, needed := selection.Ingredients(b.Output(key)), selection.Ingredients(b.Output(column))
	return len(needed) > 0 && !slices.ContainsFunc(needed, func(v selection.Value) bool {
		return !slices.ContainsFunc(parts, func(part selection.Value) bool { return part.Column == v.Column && part.Grain() <= v.Grain() })
	})
}

func predicatesIgnored(s *Subject) (all []Finding) {
	const older, newer = "predicates", "incremental_predicates"
	for _, key := range []string{older, newer} {
		var message messages.Text
		switch {
		case !s.unread(key), !s.Behaviour.ReadsPredicates && s.Behaviour.ReadsKey && s.Unknown("unique_key"):
			continue
		case !s.Behaviour.ReadsPredicates, key == older && s.Model.Traits.IgnoresOlderPredicates:
			message = messages.New("finding.predicates_ignored", "key", key)
		case key == newer && s.Model.Config.OlderPredicates.True() && !s.Unknown(older) && !s.Model.Traits.IgnoresOlderPredicates:
			message = messages.New("finding.predicates_hidden")
		default:
			continue
		}
		found := note("predicates_ignored", s.keyPlace(key), message)
		found.Fix = s.removal(key)
		all = append(all, found)
	}
	return all
}

func nullFlagIgnored(s *Subject) []Finding {
	const key = "unique_key"
	merges := s.Behaviour.Effect == strategy.Merges
	if !s.Model.Config.UniqueKey.IsList() || !merges && s.Behaviour.Effect != strategy.DeletesByKey || s.Behaviour.MatchesNulls || !s.Model.Flag(standard.NullFlag) {
		return nil
	}
	found := warning("null_flag_ignored", s.keyPlace(key), messages.New("finding.null_flag_unread"))
	if merges {
		found.Message = messages.New("finding.null_flag_ignored")
	}
	// A name that a call works out must not be replaced by today's result.
	if names := s.Model.Config.UniqueKey.Texts(); merges && s.Own && len(names) == 1 && !s.Unknown(key) && !strings.ContainsAny(textAt(found.Place), "({") {
		found.Fix = s.User.setting(messages.New("finding.fix_string_key", "name", names[0]), scenario.Object{{Key: key, Value: names[0]}})
	}
	return []Finding{found}
}
