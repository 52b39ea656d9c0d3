package selection

import "slices"

// lineage is what a value is worked out from, where that is more than steps from one column.
type lineage struct {
	operands []*Value
	// group is set where the value is an aggregate or a window function.
	group *Group
}

// trace gives a value the operands that were met since start, and leaves it for the expression around it to meet.
func (r *reader) trace(v *Value, start int) {
	stepped := v.Origin == FromColumn && !v.Column.Computed
	if v.lineage == nil && !stepped && len(r.met) > start {
		v.lineage = &lineage{operands: slices.Clone(r.met[start:])}
	}
	if r.met = r.met[:start]; stepped || v.lineage != nil {
		r.met = append(r.met, new(*v))
	}
}

// walk visits each value once, and then its operands if visit returns true.
func walk(values []*Value, visit func(*Value) bool) {
	seen := map[*lineage]bool{}
	for pending := slices.Clip(values); len(pending) > 0; pending = pending[1:] {
		if v := pending[0]; v.lineage == nil {
			visit(v)
		} else if !seen[v.lineage] && visit(v) {
			seen[v.lineage] = true
			pending = append(pending, v.lineage.operands...)
		}
	}
}

func addresses(values []Value) []*Value {
	all := make([]*Value, len(values))
	for i := range values {
		all[i] = &values[i]
	}
	return all
}

// Ingredients lists the tables' columns that values are made from, each with the steps that are taken from it.
func Ingredients(values ...Value) (all []Value) {
	walk(addresses(values), func(v *Value) bool {
		if v.Origin == FromColumn && !v.Column.Computed {
			all = append(all, *v)
			return false
		}
		return true
	})
	return all
}

// GroupsIn lists the aggregates and window functions that values are made from.
func GroupsIn(values ...Value) []*Group { return groupsIn(addresses(values)...) }

func groupsIn(values ...*Value) (all []*Group) {
	walk(values, func(v *Value) bool {
		if g := v.group(); g != nil {
			all = append(all, g)
		}
		return true
	})
	return all
}

func (v Value) group() *Group {
	if v.lineage == nil {
		return nil
	}
	return v.lineage.group
}
