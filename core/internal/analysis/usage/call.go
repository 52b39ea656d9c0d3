package usage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// dateParts are the layouts of the arguments of DATE(year, month, day).
var dateParts = []string{"2006", "1", "2"}

func (u *Usage) call(x *syntax.Call, here *scope, want aim) value {
	f := typed.Guess(x, u.model.Traits.Dialect)
	args := make([]value, len(x.Args))
	var from []*Column
	for i, argument := range x.Args {
		if i != f.UnitAt {
			args[i] = u.value(argument, here)
			from = merged(from, args[i].from)
		}
	}
	for _, key := range slices.Concat(x.OrderBy, x.WithinGroup) {
		u.value(key, here)
	}
	if x.Having != nil {
		u.value(x.Having.X, here)
	}
	if u.value(x.Filter, here); x.Over != nil {
		u.window(x.Over, here, slices.Contains([]string{"row_number", "rank", "dense_rank"}, f.Name))
	}
	if found, isJSON := u.fromJSON(f.Name, args); isJSON {
		return found
	}
	switch {
	case f.Clock:
		from = merged(from, []*Column{u.clock})
	case len(args) == 0:
	case isoLayouts[f.Name] != "":
		args[0].isSpelled(typed.String, isoLayouts[f.Name])
	case f.Name == "convert_timezone" && len(args) == 2:
		args[1].isShownIn(args[0])
	case slices.Contains([]string{"explode", "explode_outer", "unnest"}, f.Name):
		return u.flattened(args[0])
	case f.Name == "element_at":
		return args[0].element()
	case slices.Contains([]string{"array_length", "array_to_string", "array_concat_agg", "array_size", "array_join", "size", "cardinality"}, f.Name):
		args[0].element()
		if inner, ok := x.Args[0].(*syntax.Call); ok && f.Name == "array_to_string" && len(inner.Args) == 1 && typed.Resolve(inner).Name == "array_agg" {
			u.value(inner.Args[0], here).is(typed.String)
		}
	case f.Gives.HasDate() && f.Parameter(0).Kind == typed.Int64 && len(args) >= len(dateParts):
		for i, layout := range dateParts {
			args[i].isSpelled(typed.Int64, layout)
		}
	}
	result := u.apply(f.Signature, args, want)
	switch {
	case len(args) < 2:
	case strings.HasSuffix(f.Name, "replace"), f.Name == "lpad":
		// Text that is tidied still has to spell what it is cast to.
		result.held, result.dataType = args[0].held, typed.String
	case slices.Contains([]string{"left", "right", "substr", "substring"}, f.Name):
		result = cut(f.Name, args)
	case f.Name == "concat":
		result.joined = args
	}
	result.from = from
	return result
}

// window reads an OVER. One that ranks rows most often keeps one of each key.
func (u *Usage) window(over *syntax.Window, here *scope, ranks bool) {
	u.value(over, here)
	for _, key := range over.PartitionBy {
		u.value(key, here).dividesWindow(ranks)
	}
	if over.Unit != "RANGE" || over.From == nil || over.From.Offset == nil || len(over.OrderBy) != 1 {
		return
	}
	if _, isInterval := over.From.Offset.(*syntax.Interval); !isInterval {
		key := u.value(over.OrderBy[0].X, here)
		if key.isLike(typed.Int64); len(key.same) > 0 && naming.IsTime(key.same[0].Name) {
			key.isSpelled(typed.Int64, "micros")
		}
	}
}

// apply notes what a signature says of its arguments, and gives the result.
func (u *Usage) apply(s *typed.Signature, args []value, want aim) (result value) {
	format := s.Epoch
	if at := s.Position(typed.Layout); at >= 0 && at < len(args) {
		format = u.layoutOf(args[at])
	}
	var compared value
	for i, argument := range args {
		p := s.Parameter(i)
		if p.Loose {
			argument.isLike(p.Kind)
		} else {
			argument.is(p.Kind)
		}
		switch p.Role {
		case typed.Passed:
			if result = either(result, argument); argument.literal != nil {
				result.dataType = cmp.Or(result.dataType, p.Kind)
			}
		case typed.Followed:
			result.dataType = p.Kind
		case typed.Compared:
			compared = either(compared, argument)
		case typed.Converted:
			argument.holds(p.Kind, s.Gives)
			result.literal, result.held = argument.literal, argument.held
		case typed.Sought:
			u.compare(args[0], "=", argument, want)
		case typed.Spelled:
			if !argument.assemblesDate() {
				argument.isSpelled(p.Kind, format)
			}
		}
	}
	if result.dataType = cmp.Or(s.Gives, result.dataType); s.Position(typed.Spelled) < 0 {
		result.format = cmp.Or(format, result.format)
	}
	return result
}
