package dbt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// guesser is a context as jinja.Guesser.
type guesser struct{ *context }

// guessing makes a thread carry on past what is missing, if the scenario asks for that.
func (c *context) guessing(t *jinja.Thread) *jinja.Thread {
	t.OnBlank, t.OnUndefined = c.printedBlank, c.undefined
	if c.Scenario.Placeholders {
		t.Guesser = guesser{c}
	}
	return t
}

func (g guesser) Doubting() bool { return g.Doubts.Needed }

func (g guesser) Recover(err error, operation string, place diag.Place) *jinja.Unknown {
	return g.excuse(err, operation, place)
}

func (g guesser) Tolerates(callee jinja.Value, spread bool) bool {
	const careful = " ref source env_var run_query execute statement load_result return log print render set_sql_header " +
		"get require set meta_get meta_require before_begin after_commit in_transaction dispatch "
	switch callee := callee.(type) {
	case *callableObject:
		return !spread || callee.name == "config"
	case packageMacro:
		return !spread
	case *jinja.Function:
		name := callee.Name()
		return !spread && (strings.Contains(careful, " "+name+" ") || strings.HasPrefix(name, "raise_") || strings.HasPrefix(name, "warn"))
	}
	return false
}

func (g guesser) Decide(branch jinja.Branch) bool {
	at := spotOf(branch.Place)
	taken := branch.Likely != slices.Contains(g.Doubts.turned, at)
	if !branch.Loop && g.runningPackage == builtinScope {
		g.builtinGuessed = true
	}
	if len(g.branches) < mostDoubts && !slices.Contains(g.branches, at) {
		g.branches = append(g.branches, at)
		id := fmt.Sprint(branch.Place.Start, branch.Place.End, branch.About)
		assumption := Assumption{Code: "branch", Name: branch.About, Message: branchTaken(branch, taken)}
		// An earlier rendering may have gone the other way.
		if i := slices.Index(g.Doubts.told, "branch "+id); i >= 0 {
			g.Doubts.Assumed[i] = assumption
		}
		g.Doubts.assume(id, assumption)
	}
	return taken
}

// unlessGuessed runs a built-in macro. If that has to guess its way, a placeholder for the whole call
// says more than SQL made of guesses in code that the user cannot see.
func (c *context) unlessGuessed(t *jinja.Thread, name string, args jinja.Args, call func() (jinja.Value, error)) (jinja.Value, error) {
	d, outer := &c.Doubts, c.builtinGuessed
	branches, assumed := len(c.branches), len(d.Assumed)
	c.builtinGuessed = false
	result, err := call()
	guessed := c.builtinGuessed
	if c.builtinGuessed = outer; !guessed || diag.CodeOf(err) == diag.LimitExceeded {
		return result, err
	}
	c.branches = c.branches[:branches]
	for i := len(d.Assumed) - 1; i >= assumed; i-- {
		if d.Assumed[i].Code == "branch" {
			d.Assumed, d.told = slices.Delete(d.Assumed, i, i+1), slices.Delete(d.told, i, i+1)
		}
	}
	return jinja.NewUnknown(name, nil).Call(t, args)
}

func branchTaken(branch jinja.Branch, taken bool) messages.Text {
	var text messages.Text
	switch {
	case branch.Loop && taken:
		text = messages.New("missing.loop_once", "about", branch.About)
	case branch.Loop:
		text = messages.New("missing.loop_never", "about", branch.About)
	case taken:
		text = messages.New("missing.taken_true", "about", branch.About)
	default:
		text = messages.New("missing.taken_false", "about", branch.About)
	}
	source := branch.Place.Source
	if source == nil || source.Name == "" {
		return text
	}
	line, _ := source.Position(branch.Place.Start)
	if source.Name == "macros" {
		return messages.New("missing.in_macros", "line", line, "text", text)
	}
	if name, isUpstream := scenario.RefOfFile(source.Name); isUpstream {
		return messages.New("missing.in_upstream", "name", name, "line", line, "text", text)
	}
	return messages.New("missing.in_model", "line", line, "text", text)
}

// undefined stands in for a name that is called or looked into. A dict's missing key stays the error that it is in dbt.
func (c *context) undefined(t *jinja.Thread, u jinja.Undefined) jinja.Value {
	if !c.guesses() {
		return nil
	}
	name, ours := c.lacksMember(u)
	owner, _ := u.Owner.(*object)
	switch {
	case c.requiresVars && !c.executing():
		// YAML sees no macros.
		return nil
	case u.Owner == nil, owner != nil && owner.name == "context":
		return c.missingMacro(u.Name, t.Place())
	case owner != nil && c.installed(owner.name):
		return c.missingMacro(name, t.Place())
	case ours:
		return c.excuse(unsupported(name), name, t.Place())
	}
	return nil
}

// lacksMember reports whether u is missing from one of dbt's objects, of which increlab has only the common members.
func (c *context) lacksMember(u jinja.Undefined) (name string, ours bool) {
	switch owner := u.Owner.(type) {
	case *object, *relationValue:
		return owner.TypeName() + "." + u.Name, true
	case *callableObject:
		return owner.name + "." + u.Name, true
	case *jinja.Dict:
		for _, global := range []string{"target", "model"} {
			if c.globals[global] == jinja.Value(owner) && u.Name != "batch" {
				return global + "." + u.Name, true
			}
		}
	}
	return u.Name, false
}

// printedBlank lists a name that printed as nothing. dbt does not object, and the author seldom means it.
func (c *context) printedBlank(_ *jinja.Thread, u jinja.Undefined) {
	name, ours := c.lacksMember(u)
	// Much is undefined while dbt parses, and what it prints then is thrown away.
	if !c.executing() && !c.requiresVars || u.Owner != nil && !ours || slices.Contains(c.Doubts.told, "undefined "+name) {
		return
	}
	text := diag.Suggest(messages.New("missing.undefined", "name", name), name, c.globalNames())
	c.Doubts.assume(name, Assumption{Code: "undefined", Name: name, Message: text})
}
