package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/scenario"
)

// library holds the macros of the project and its packages.
type library map[qualified]*macro

type macro struct {
	text, file string
	uses       func() mentions
}

func (p *Project) addMacro(owner, name, text, file string) {
	p.macros[qualified{owner, name}] = &macro{text, file, sync.OnceValue(func() mentions { return scan(text) })}
	p.installed[owner] = true
	if _, base, isVariant := strings.Cut(name, "__"); isVariant {
		p.dispatched[base] = true
	}
}

var namingMacros = []string{"generate_database_name", "generate_schema_name", "generate_alias_name"}

// utilsPackage is built in, in part, for a project that has not installed it.
const utilsPackage = "dbt_utils"

// findOverrides lists the project's macros that replace dbt's own. Every scenario gets them, and says what it makes of them.
func (p *Project) findOverrides() {
	order := p.packages[p.Name].searchOrder("dbt")
	packagesReplace := dbt.PackagesReplaceMaterializations(p.flags)
	for key := range p.macros {
		own := key.owner == p.Name
		prefix, base, _ := strings.Cut(key.name, "__")
		isVariant := slices.Contains(namingMacros, base) && slices.Contains(dispatchPrefixes, prefix+"__")
		if slices.Contains(namingMacros, key.name) || isVariant && (own || slices.Contains(order, key.owner)) {
			p.namesItself, p.naming = true, append(p.naming, key)
		}
		if (own || packagesReplace && key.owner != "dbt" && !isAdapterPackage(key.owner)) && strings.HasPrefix(key.name, "materialization_incremental_") ||
			(own || key.owner != "dbt" && slices.Contains(order, key.owner)) && p.warehouse().Traits().Overrides(key.name) {
			p.overrides = append(p.overrides, key)
		} else if base == "" && key.owner != "dbt" && p.warehouse().Traits().Overrides(key.name) {
			p.localOverrides = append(p.localOverrides, key)
		}
	}
	for _, keys := range [][]qualified{p.overrides, p.localOverrides, p.naming} {
		slices.SortFunc(keys, func(a, b qualified) int { return cmp.Or(cmp.Compare(a.owner, b.owner), cmp.Compare(a.name, b.name)) })
	}
}

// needs gathers the macros and the vars that one node can reach.
type needs struct {
	project *Project
	owner   string
	macros  library
	vars    scenario.Object
	// naming is the part of all that is in the naming macros.
	all, naming  mentions
	pending      []mentions
	searchOrders map[string][]string
}

func (p *Project) needsOf(n *node, config scenario.Object) *needs {
	needed := &needs{project: p, owner: n.owner, macros: library{}, searchOrders: map[string][]string{}}
	if !p.fromManifest {
		needed.takeNaming()
	}
	needed.pending = []mentions{scan(append(stringsIn(config), n.code)...)}
	for _, key := range p.localOverrides {
		if key.owner == n.owner {
			needed.take(key.owner, key.name)
		}
	}
	for _, key := range p.overrides {
		if needed.take(key.owner, key.name); key.owner != p.Name && !strings.HasPrefix(key.name, "materialization_") {
			needed.searchOrders["dbt"] = p.packages[p.Name].searchOrder("dbt")
		}
	}
	needed.follow()
	// A strategy's name is a string somewhere: in the config, in config(), in a macro or in a var.
	for _, name := range slices.Concat(stringsIn(config), stringsIn(needed.vars), needed.all.literals, []string{"default"}) {
		needed.takeCalled(qualified{name: "get_incremental_" + strings.ReplaceAll(name, "+", "_") + "_sql"})
	}
	needed.follow()
	return needed
}

// takeNaming takes every package's naming macros, each of which sees its own package's macros and vars.
func (n *needs) takeNaming() {
	owner := n.owner
	for _, key := range n.project.naming {
		n.owner = key.owner
		if n.take(key.owner, key.name); !slices.Contains(namingMacros, key.name) {
			n.takeVariants(qualified{"dbt", key.name})
		}
		n.follow()
	}
	n.owner, n.naming = owner, n.all
}

// varsIn gives the vars that a YAML value of a package reads.
func (p *Project) varsIn(value any, owner string) scenario.Object {
	needed := &needs{project: p, owner: owner, macros: library{}, searchOrders: map[string][]string{}, pending: []mentions{scan(stringsIn(value)...)}}
	needed.follow()
	return needed.vars
}

// renderFor renders a value in the properties file of a node.
func (p *Project) renderFor(n *node, value any) any {
	if hasJinja(value) {
		value, _ = p.render(value, p.varsIn(value, n.owner))
	}
	return value
}

func (n *needs) follow() {
	for len(n.pending) > 0 {
		used := n.pending[0]
		n.pending = n.pending[1:]
		n.all.inputs, n.all.literals = append(n.all.inputs, used.inputs...), append(n.all.literals, used.literals...)
		n.all.vars, n.all.macros = append(n.all.vars, used.vars...), append(n.all.macros, used.macros...)
		n.all.computesVar, n.all.pinsVersion = n.all.computesVar || used.computesVar, n.all.pinsVersion || used.pinsVersion
		n.all.computesMacro = n.all.computesMacro || used.computesMacro
		for _, called := range used.macros {
			n.takeCalled(called)
		}
		for _, dispatched := range used.dispatched {
			n.takeVariants(dispatched)
		}
		n.takeVars(used.vars)
		if n.all.computesVar && len(n.pending) == 0 {
			n.takeVars(n.all.literals)
		}
		if n.all.computesMacro && len(n.pending) == 0 {
			for _, name := range slices.Concat(n.all.literals, stringsIn(n.vars)) {
				n.takeCalled(qualified{name: name})
			}
		}
	}
}

// take puts a package's macro in the scenario, and reports whether the package has it.
func (n *needs) take(owner, name string) bool {
	place := qualified{owner, name}
	found := n.project.macros[place]
	if found != nil && n.macros[place] == nil {
		n.macros[place], n.pending = found, append(n.pending, found.uses())
	}
	return found != nil
}

func (n *needs) takeCalled(called qualified) {
	switch {
	case called.owner == utilsPackage && !n.project.installed[utilsPackage]:
		n.takeVars([]string{"surrogate_key_treat_nulls_as_empty_strings"})
	case called.owner == "":
		if n.take(n.owner, called.name) || n.take(n.project.Name, called.name) {
			return
		}
	case called.owner != "dbt":
		n.take(called.owner, called.name)
		return
	}
	// It may be built in, and what is built in dispatches to the project's own variant.
	n.takeVariants(qualified{cmp.Or(called.owner, "dbt"), called.name})
}

// dispatchPrefixes cover every warehouse, since a pane or the user may move the model to another.
var dispatchPrefixes = func() []string {
	prefixes := []string{"default__"}
	for _, known := range warehouse.All() {
		prefixes = append(prefixes, known.Traits().Name+"__")
	}
	return prefixes
}()

// takeVariants follows adapter.dispatch through the packages that it may search.
func (n *needs) takeVariants(dispatched qualified) {
	root := n.project.Name
	order := n.project.packages[root].searchOrder(dispatched.owner)
	if order != nil {
		n.searchOrders[dispatched.owner] = order
	}
	if !n.project.dispatched[dispatched.name] {
		return
	}
	for _, prefix := range dispatchPrefixes {
		if dispatched.owner == "" {
			n.take(n.owner, prefix+dispatched.name)
		}
		for _, owner := range append([]string{root, dispatched.owner}, order...) {
			n.take(owner, prefix+dispatched.name)
		}
	}
}

func (n *needs) takeVars(names []string) {
	for _, name := range names {
		value, found := n.project.variable(name, n.owner)
		if _, taken := n.vars.Get(name); found && !taken {
			n.vars, n.pending = n.vars.With(name, value), append(n.pending, scan(stringsIn(value)...))
		}
	}
}

// variable looks a var up for a package's node. The root project beats the package, and a scoped var a global one.
func (p *Project) variable(name, owner string) (any, bool) {
	if value, found := p.flagVars.Get(name); found {
		return value, true
	}
	for _, declarer := range []*settings{p.packages[p.Name], p.packages[owner]} {
		if declarer == nil {
			continue
		}
		vars := object(declarer.file, "vars")
		for _, scope := range []scenario.Object{object(vars, owner), vars} {
			if value, found := scope.Get(name); found {
				return value, true
			}
		}
	}
	return nil, false
}

// macroText spells the macros as a scenario holds them: the project's, and then a section for each package.
func (n *needs) macroText(more ...string) string {
	root := n.project.Name
	sections := map[string][]string{root: more}
	for _, place := range slices.SortedFunc(maps.Keys(n.macros), func(a, b qualified) int { return cmp.Compare(a.name, b.name) }) {
		m := n.macros[place]
		text := m.text
		// Only a macro that replaces one of dbt's is shown with its file.
		if m.file != "" && !strings.ContainsAny(m.file, "#\r\n") && n.project.warehouse().Traits().Overrides(place.name) {
			text = "{# increlab: file " + m.file + " #}\n" + text
		}
		sections[place.owner] = append(sections[place.owner], text)
	}
	parts := []string{"{# increlab: project " + root + " #}"}
	if n.project.installed[utilsPackage] && root != utilsPackage {
		parts = append(parts, "{# increlab: installed "+utilsPackage+" #}")
	}
	for _, namespace := range slices.Sorted(maps.Keys(n.searchOrders)) {
		parts = append(parts, "{# increlab: dispatch "+namespace+" "+spellOrder(n.searchOrders[namespace])+" #}")
	}
	parts = append(parts, sections[root]...)
	delete(sections, root)
	for _, owner := range slices.Sorted(maps.Keys(sections)) {
		parts = append(append(parts, "{# increlab: package "+owner+" #}"), sections[owner]...)
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// spellOrder replaces what cannot be a package's name, such as a repository's, with one that no package has. dbt passes over both.
func spellOrder(order []string) string {
	spelled := slices.Clone(order)
	for i, name := range spelled {
		if !isPackageName(name) {
			spelled[i] = "_"
		}
	}
	return strings.Join(spelled, " ")
}
