package jinja

import "github.com/increlab/increlab/core/internal/diag"

type exprKind byte

const (
	exprLiteral exprKind = iota
	exprName
	exprTuple
	exprList
	exprDict // its operands alternate keys and values
	exprSlice
	exprAttr
	exprItem
	exprCall
	exprFilter
	exprTest
	exprNot
	exprUnary
	exprBinary
	exprLogic
	exprConcat
	exprCompare   // a value, and then one exprLabelled for each operator
	exprCondition // the condition, the value, and the value otherwise
	exprLabelled  // an operand with its keyword, its * or **, or its comparison operator
	exprBody      // the text that a block gives to its filters
)

// expr is an expression. The subject of a call, filter or test is its first operand; a part left out is nil.
type expr struct {
	kind exprKind
	// constant holds when Jinja's compiler would work the value out itself.
	constant bool
	// assigned holds for a name that a set tag writes, in its scope or one around it.
	assigned bool
	height   int32
	variable variable
	// name is that of a variable, attribute, filter or test, or an operator.
	name     string
	value    Value
	operands []*expr
	place    diag.Place
}

// statement is text, a {{ }}, or a tag with its body.
type statement interface {
	location() diag.Place
	// declare tells the resolver what the statement reads and sets, and which scopes it opens.
	declare(r *resolver)
	execute(t *Thread, in *scope, out *output) flow
}

// tag is the part that all statements have. For a block, place covers the opening tag.
type tag struct {
	name  string
	place diag.Place
}

func (g tag) location() diag.Place { return g.place }

func (g tag) closer() string { return "end" + g.name }

// block is a body with a scope of its own.
type block struct {
	body   []statement
	layout layout
}

type textStatement struct {
	tag
	text Value
	// literal holds when text is the source's own, byte for byte.
	literal bool
}

// printStatement is {{ }} or {% print %}.
type printStatement struct {
	tag
	values []*expr
}

type doStatement struct {
	tag
	value *expr
}

// ifStatement keeps its branches in a flat list, so that a long chain of elif is not deep.
type ifStatement struct {
	tag
	branches []branch
}

// branch has no condition when it is the else.
type branch struct {
	condition *expr
	body      []statement
}

type forStatement struct {
	tag
	target, sequence *expr
	recursive        bool
	pass, otherwise  block
	loopSlot         int
	// A condition is evaluated in a scope of its own, into which conditionTarget is assigned.
	condition, conditionTarget *expr
	conditionLayout            layout
}

type setStatement struct {
	tag
	target, value *expr
}

// captureStatement is a filter block or, when it has a target, a set block.
type captureStatement struct {
	tag
	block
	target *expr
	// value is exprBody, with any filters applied to it.
	value *expr
}

type withStatement struct {
	tag
	block
	targets, values []*expr
}

// macroStatement has no target in a macro file, where macros reach each other through the globals.
type macroStatement struct {
	tag
	target     *expr
	definition *definition
}

type callStatement struct {
	tag
	call   *expr
	caller *definition
}

// jumpStatement is break or continue.
type jumpStatement struct {
	tag
	flow flow
}

// fileStatement is a tag that loads another template. dbt has no loader, so it fails once it is reached.
type fileStatement struct{ tag }

// definition is a macro, or the body of a call block, as it is written.
type definition struct {
	block
	name  string
	place diag.Place
	// params are the names in the signature, which take the first slots of the scope.
	params []string
	// defaults has a nil for each parameter without one.
	defaults []*expr
	// implicit are those of caller, varargs and kwargs that the body reads. Their slots follow the parameters'.
	implicit []string
	// unchecked is the definition's share of Template.unchecked.
	unchecked []*expr
}
