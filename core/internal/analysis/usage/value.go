package usage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// value is what is known of an expression.
type value struct {
	// same are the columns whose type it has, held those whose value it has in any type, and from all those that it is made of.
	same, held, from []*Column
	// plain says that it is a column, untouched.
	plain    bool
	dataType typed.Kind
	// literal is its text, if it is a constant, and format its layout, if it is a time spelled as text.
	literal *string
	format  string
	// joined are the operands of a concatenation. cutOf are the columns of which it is the part at cutAt.
	joined []value
	cutOf  []*Column
	cutAt  int
}

func valueOf(c *Column) value {
	return value{same: []*Column{c}, held: []*Column{c}, from: []*Column{c}, plain: true}
}

func (v value) is(dataType typed.Kind) {
	// CONCAT takes a number for its text.
	if v.dataType.IsNumber() && dataType == typed.String {
		return
	}
	for _, c := range v.same {
		c.exact = cmp.Or(c.exact, dataType)
	}
}

func (v value) isLike(dataType typed.Kind) {
	for _, c := range v.same {
		c.likely = cmp.Or(c.likely, dataType)
	}
}

// isNumber notes a use that text cannot be put to.
func (v value) isNumber(likely typed.Kind) {
	v.isLike(likely)
	for _, c := range v.same {
		c.number = cmp.Or(c.number, likely)
	}
}

func (v value) isSpelled(dataType typed.Kind, format string) {
	v.is(dataType)
	for _, c := range v.held {
		c.Format = cmp.Or(c.Format, format)
	}
}

// isShownIn notes a conversion to a zone. One to UTC is as likely to say what a naive time means.
func (v value) isShownIn(zone value) {
	v.isLike(typed.Timestamp)
	for _, c := range v.same {
		c.Zoned = c.Zoned || zone.literal == nil || !strings.EqualFold(*zone.literal, "UTC")
	}
}

func (v value) isGrouped() {
	for _, c := range v.from {
		c.grouped, c.groupedAsIs = true, c.groupedAsIs || v.plain
	}
}

func (v value) dividesWindow(ranks bool) {
	for _, c := range v.from {
		c.windowed, c.ranked = true, c.ranked || ranks
	}
}

// part is a part of each column that the value is. One of any other value is only made of the same columns.
func (v value) part(of func(*Column) *Column) (part value) {
	if len(v.same) == 0 {
		return value{from: v.from}
	}
	for _, c := range v.same {
		part = either(part, valueOf(of(c)))
	}
	return part
}

func (v value) field(path ...string) value {
	for _, name := range path {
		v = v.part(func(c *Column) *Column { return c.Field(name) })
	}
	return v
}

func (v value) element() value { return v.part((*Column).Item) }

func (v value) isEventTime() {
	v.isLike(typed.Timestamp)
	for _, c := range v.from {
		c.event = true
	}
}

// shareType records that two values must be of one type. Text may stand for a time, and any number for another.
func shareType(a, b value) {
	for _, pair := range [][2]value{{a, b}, {b, a}} {
		this, other := pair[0], pair[1]
		switch {
		case other.format != "":
			this.isSpelled(other.dataType, other.format)
		case other.literal != nil && other.dataType == typed.String && samples.KindOf(*other.literal).HasDate():
			this.isLike(samples.KindOf(*other.literal))
		case other.dataType.IsNumber():
			this.isNumber(other.dataType)
		default:
			this.is(other.dataType)
		}
		for _, c := range this.same {
			c.peers = merged(c.peers, other.same)
		}
	}
}

// either is a value that is one of two, as in COALESCE or a UNION.
func either(a, b value) value {
	shareType(a, b)
	result := value{same: merged(a.same, b.same), held: merged(a.held, b.held), format: cmp.Or(a.format, b.format), from: merged(a.from, b.from)}
	for _, v := range []value{a, b} {
		if v.literal == nil || v.dataType != typed.String {
			result.dataType = cmp.Or(result.dataType, v.dataType)
		}
	}
	return result
}

func constant(dataType typed.Kind, text string) value {
	return value{dataType: dataType, literal: &text}
}

func (u *Usage) value(node syntax.Node, here *scope) value {
	switch x := node.(type) {
	case nil, *syntax.Type, *syntax.Star:
		return value{}
	case *syntax.Path:
		// A warehouse may fold a mask to upper case, as it does any name.
		if whole := strings.ToLower(strings.Join(x.Names(), ".")); isMasked(whole) {
			return u.setting(whole)
		}
		return u.name(x.Names(), here)
	case *syntax.Literal:
		return u.literal(typed.Kind(x.Kind), x)
	case *syntax.TypedLiteral:
		return converted(u.literal(typed.String, x.Value), typed.Named(x.Type.Name))
	case *syntax.Paren:
		return u.value(x.X, here)
	case *syntax.Unary:
		return unary(x.Op, u.value(x.X, here))
	case *syntax.Binary:
		return u.binary(x, here, mentions)
	case *syntax.Chain:
		return u.chain(x, here)
	case *syntax.Is, *syntax.Between, *syntax.In:
		return value{dataType: typed.Bool, from: u.predicate(x, here, mentions).from}
	case *syntax.Case:
		return u.choice(x, here)
	case *syntax.Cast:
		return converted(u.value(x.X, here), typed.Named(x.Type.Name))
	case *syntax.Extract:
		return extracted(u.value(x.X, here), x.Part)
	case *syntax.Field:
		return u.value(x.X, here).field(x.Name.Text)
	case *syntax.Index:
		return u.subscript(x, here)
	case *syntax.Interval:
		u.value(x.X, here).is(typed.Int64)
		return value{}
	case *syntax.Subquery:
		if result := u.subquery(x, here); x.Kind == "" && len(result.values) == 1 {
			return result.values[0]
		}
		return value{}
	case *syntax.Call:
		return u.call(x, here, mentions)
	case *syntax.Struct:
		return u.structure(x, here)
	}
	return u.parts(node, here)
}

// structure reads a constructor, whose values must have the types that it gives their fields.
func (u *Usage) structure(x *syntax.Struct, here *scope) (result value) {
	for i, item := range x.Fields {
		field := u.value(item.X, here)
		if result.from = merged(result.from, field.from); x.Type != nil && i < len(x.Type.Fields) {
			if kind := typed.Named(x.Type.Fields[i].Type.Name); !kind.HasParts() {
				field.is(kind)
			}
		}
	}
	return result
}

// parts reads whatever is inside a node that says nothing itself.
func (u *Usage) parts(node syntax.Node, here *scope) (result value) {
	syntax.Inspect(node, func(child syntax.Node) bool {
		if child != node {
			result.from = merged(result.from, u.value(child, here).from)
		}
		return child == node
	})
	return result
}

func (u *Usage) literal(dataType typed.Kind, x *syntax.Literal) value {
	switch {
	case x.Kind == syntax.NullLiteral:
		return value{}
	case isMasked(x.Value):
		return u.spelledInto(x.Value)
	case slices.Contains(u.RunDates, x.Value):
		return value{from: []*Column{u.clock}}
	}
	return constant(dataType, x.Value)
}

func extracted(from value, part syntax.Expr) value {
	from.isLike(typed.Timestamp)
	name := ""
	if path, ok := part.(*syntax.Path); ok {
		name = strings.ToLower(path.Parts[0].Text)
	}
	if name == "date" {
		return value{dataType: typed.Date, from: from.from}
	}
	return value{dataType: typed.Int64, from: from.from, format: map[string]string{"year": dateParts[0], "month": dateParts[1]}[name]}
}

func (u *Usage) name(path []string, here *scope) value {
	word := strings.ToLower(path[0])
	if f := typed.Lookup(word, nil); f.Clock && (strings.HasPrefix(word, "current_") || u.foreign() && (word == "sysdate" || word == "localtimestamp")) {
		return value{dataType: f.Gives, from: []*Column{u.clock}}
	}
	if strings.EqualFold(path[0], "_dbt_max_partition") {
		return value{dataType: typed.Named(cmp.Or(u.model.Partitioning().Type, "date")), from: []*Column{u.stored}}
	}
	return u.resolve(path, here)
}

func unary(op string, operand value) value {
	if op == "NOT" {
		operand.is(typed.Bool)
		return value{dataType: typed.Bool, from: operand.from}
	}
	if operand.literal != nil && op == "-" {
		return constant(operand.dataType, "-"+*operand.literal)
	}
	operand.isLike(typed.Int64)
	return operand
}

func (u *Usage) binary(x *syntax.Binary, here *scope, want aim) value {
	left, right := u.value(x.Left, here), u.value(x.Right, here)
	result := value{dataType: typed.Bool, from: merged(left.from, right.from)}
	switch x.Op {
	case "=", "!=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM", "IS NOT DISTINCT FROM", "<=>", "==":
		u.compare(left, x.Op, right, want)
	case "LIKE", "ILIKE", "NOT LIKE", "NOT ILIKE":
		if left.is(typed.String); right.literal != nil {
			u.compare(left, equality(!strings.HasPrefix(x.Op, "NOT")), constant(typed.String, strings.ReplaceAll(*right.literal, "%", "")), want)
		}
	case "~", "~*", "!~", "!~*", "RLIKE", "NOT RLIKE", "REGEXP", "NOT REGEXP", "SIMILAR TO", "NOT SIMILAR TO":
		left.is(typed.String)
	case "->", "->>", "#>", "#>>":
		return u.arrow(x.Op, left, right)
	case "AT TIME ZONE":
		left.isShownIn(right)
		return value{held: left.held, from: left.from}
	case "+", "-":
		if _, moves := x.Right.(*syntax.Interval); moves {
			left.isLike(typed.Timestamp)
			// A DATE plus an interval is a DATETIME, which compares with either.
			return value{same: left.same, held: left.held, from: result.from, dataType: left.dataType}
		}
		for _, c := range slices.Concat(left.same, right.same) {
			if !naming.Kind(c.Name).HasDate() && !left.dataType.HasDate() {
				valueOf(c).isLike(typed.Int64)
			}
		}
		result.same, result.dataType = left.same, left.dataType
	default:
		left.isNumber(typed.Int64)
		right.isNumber(typed.Int64)
		result.dataType = typed.Float64
	}
	return result
}

func (u *Usage) chain(x *syntax.Chain, here *scope) value {
	result := value{dataType: typed.String}
	if x.Op == "AND" || x.Op == "OR" {
		result.dataType = typed.Bool
	}
	for _, operand := range x.Operands {
		v := u.value(operand, here)
		v.is(result.dataType)
		result.from, result.joined = merged(result.from, v.from), append(result.joined, v)
	}
	return result
}

func (u *Usage) choice(x *syntax.Case, here *scope) value {
	operand, result := u.value(x.Operand, here), value{}
	for _, arm := range x.Whens {
		if condition := u.value(arm.Condition, here); x.Operand == nil {
			condition.is(typed.Bool)
		} else {
			u.compare(operand, "=", condition, mentions)
		}
		result = either(result, u.value(arm.Result, here))
	}
	return either(result, u.value(x.Else, here))
}

// converted is a cast. What is cast to a time or a number must hold one.
func converted(from value, dataType typed.Kind) value {
	switch {
	case dataType == typed.JSON && len(from.same) > 0:
		return from.parsed()
	case dataType.HasDate():
		from.holds(typed.Timestamp, dataType)
	case dataType.IsNumber() || dataType.Is(typed.Bool, typed.Time):
		from.holds(dataType, dataType)
	}
	return value{dataType: dataType, held: from.held, from: from.from, literal: from.literal, format: from.format}
}

// holds notes that a value is read as another type. If its column proves to be text, the text must spell one.
func (v value) holds(likely, spelled typed.Kind) {
	if spelled.HasDate() && v.assemblesDate() {
		return
	}
	for _, c := range v.cutOf {
		c.Cut = true
	}
	v.isLike(likely)
	for _, c := range v.from {
		if slices.Contains(v.held, c) || len(v.from) == 1 && v.dataType.Is(typed.String, typed.Unknown) {
			c.Spells = cmp.Or(c.Spells, spelled)
		}
	}
}
