package findings

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/vocabulary"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const unknownKey = "config_key_unknown"

// foreignKeys are spelled much like known ones, and belong to adapters that increlab does not have.
var foreignKeys = strings.Fields("partitioned_by clustered_by")

// configKeyUnknown judges the user's own config, which no strategy changes.
func configKeyUnknown(s *Subject) []Finding {
	u := s.User
	return u.once(unknownKey, func() (all []Finding) {
		known := warehouse.ConfigKeys(u.Model.Adapter.(warehouse.Warehouse))
		set, _ := u.Model.Config.Object()
		// Each key is compared with every known one, and a loop can set any number.
		const mostKeys = 200
		for _, member := range set[:min(len(set), mostKeys)] {
			if _, isKnown := known.Find(member.Key); isKnown || len(all) == mostOfAKind {
				continue
			}
			if found, ok := u.strayKey(member, known); ok && !s.reads(member.Key) {
				all = append(all, found)
			}
		}
		return all
	})
}

func (u *User) strayKey(member scenario.Member, known vocabulary.Keys) (Finding, bool) {
	parent, nested := home(member, known, u.Model.Config)
	meant := meantKey(member, known)
	if nested == "" && meant == "" || isForeign(member.Key) {
		return Finding{}, false
	}
	place := keyPlace(u.Model.Config, member.Key)
	if nested != "" {
		found := warning(unknownKey, place, messages.New("finding.key_misplaced", "key", member.Key, "nested", nested, "parent", parent))
		found.Fix = u.move(member, parent, nested)
		return found, true
	}
	found := warning(unknownKey, place, messages.New("finding.key_misspelt", "key", member.Key, "meant", meant))
	if found.Fix = u.rename(member.Key, meant); u.leavesRows(meant, found.Fix) {
		found.Severity = scenario.Note
	}
	return found, true
}

// leavesRows reports whether the table gets the same rows under a key's right name: it only describes or lays out the table,
// or names the strategy that dbt takes anyway.
func (u *User) leavesRows(key string, renamed *Fix) bool {
	if key == "incremental_strategy" && renamed != nil {
		own := analysis.Of(u.Model).Behaviour()
		return own.Effect != strategy.Unknown && own == analysis.Of(u.edited(renamed.Edits)).Behaviour()
	}
	return slices.Contains(strings.Fields("tags meta docs description persist_docs labels cluster_by"), key)
}

func isForeign(name string) bool {
	return slices.Contains(foreignKeys, name) || slices.ContainsFunc(warehouse.All(), func(w warehouse.Warehouse) bool {
		_, found := w.Traits().ConfigKeys.Find(name)
		return found
	})
}

// meantKey allows more than a slip where the value is one of a central key's choices, as in strategy='merge'.
func meantKey(member scenario.Member, known vocabulary.Keys) string {
	var names []string
	for _, key := range known {
		central := key.Name == "materialized" || key.Name == "incremental_strategy" || key.Name == schemaKey
		if central && isChoice(key, member.Value) && (strings.HasSuffix(key.Name, "_"+member.Key) || diag.Nearest(member.Key, []string{key.Name}) != "") {
			return key.Name
		}
		names = append(names, key.Name)
	}
	return diag.Typo(member.Key, names)
}

func isChoice(key vocabulary.Key, value any) bool {
	return slices.ContainsFunc(key.Choices, func(option vocabulary.Option) bool { return option.Value == value })
}

// home finds the mapping that a key belongs in. A name of one plain word, such as "field", may well be the user's own.
func home(member scenario.Member, known vocabulary.Keys, config *dbt.Config) (parent, nested string) {
	for _, mapping := range known {
		for _, key := range mapping.Keys {
			distinctive := key.Kind == vocabulary.Boolean && strings.Contains(key.Name, "_") || config.Setting(mapping.Name).True() && isChoice(key, member.Value)
			if mapping.Kind == vocabulary.Mapping && distinctive && diag.Typo(member.Key, []string{key.Name}) != "" {
				return mapping.Name, key.Name
			}
		}
	}
	return "", ""
}

// rename changes only the key's name. It gives nil unless dbt then takes the value under the new name.
func (u *User) rename(key, meant string) *Fix {
	place := keyPlace(u.Model.Config, key)
	at := strings.Index(textAt(place), key)
	if at < 0 || u.Model.Config.Setting(meant).IsSet && u.Model.Config.Place(meant).Source != nil && u.Model.Config.Place(meant).Source.Name == place.Source.Name {
		return nil
	}
	place.Start, place.End = place.Start+at, place.Start+at+len(key)
	edits := []edit.Edit{{Place: place, Text: meant}}
	if model := u.edited(edits); model == nil || model.Config.Setting(key).IsSet {
		return nil
	}
	return &Fix{Title: messages.New("finding.fix_rename", "key", meant), Edits: edits}
}

// move puts a key in its mapping, or removes it where there is no such mapping or dbt would refuse it there.
func (u *User) move(member scenario.Member, parent, nested string) *Fix {
	set, _ := u.Model.Config.Object()
	value, _ := set.Get(parent)
	if _, unknown := u.Model.Doubts.Config.Get(parent); unknown {
		return nil
	}
	if mapping, ok := value.(scenario.Object); ok {
		wanted := scenario.Object{{Key: parent, Value: mapping.With(nested, member.Value)}, {Key: member.Key}}
		fix := u.setting(messages.New("finding.fix_move", "key", nested, "parent", parent), wanted)
		if fix == nil {
			return nil
		}
		if model := u.edited(fix.Edits); model != nil && (!u.refuses(model) || u.refuses(u.Model)) {
			return fix
		}
	}
	return u.removal(member.Key)
}

func (u *User) refuses(model *dbt.Model) bool {
	return isRefusal(analysis.Outline(analysis.Of(model).LaterRun()).Err)
}
