package project

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// inlining is what the ephemeral models above a model bring to its scenario.
type inlining struct {
	// read are the nodes that the model reads, and then those that the ephemeral ones do.
	read   []*node
	models map[*node]inlined
	notes  []messages.Text
}

type inlined struct {
	code         string
	config, node scenario.Object
}

// inline follows the ephemeral models among the nodes that a model reads, and adds their macros and vars to what it needs.
func (p *Project) inline(model *node, read []*node, needed *needs) inlining {
	in := inlining{read: slices.Clone(read), models: map[*node]inlined{}}
	// The list grows as it is walked.
	for walked := 0; walked != len(in.read); walked++ {
		if n := in.read[walked]; n != model && n.isSQLModel() && isEphemeral(p.configOf(n)) && !p.lacksCode(n) {
			in.add(p, n, needed)
		}
	}
	return in
}

func (in *inlining) add(p *Project, n *node, needed *needs) {
	s, own := p.draft(n)
	in.models[n] = inlined{withOverride(s.Model, s.Override), inlinedConfig(p.configOf(n), own.all), s.Node}
	if clashes := needed.absorb(own); len(clashes) > 0 {
		in.notes = append(in.notes, messages.New("project.ephemeral_clash", "name", n.name, "names", strings.Join(clashes, ", ")))
	}
	rendered := n.examined().reads
	read, unknown := p.resolveAll(slices.Concat(rendered, own.all.inputs), n.owner)
	for _, upstream := range p.withVersions(read, n, own) {
		if !slices.Contains(in.read, upstream) {
			in.read = append(in.read, upstream)
		}
	}
	in.notes = append(in.notes, unknownInputs(unknown, rendered)...)
}

// withOverride ends a model with a config() call for what beats its own, since an input has no override.
func withOverride(code string, override scenario.Object) string {
	var beaten scenario.Object
	for _, key := range []string{"materialized", "database", "schema", "alias", "event_time"} {
		if value := text(override, key); value != "" {
			beaten = beaten.With(key, value)
		}
	}
	if len(beaten) == 0 {
		return code
	}
	return strings.TrimRightFunc(code, unicode.IsSpace) + "{{ config(" + spellJSON(beaten) + ") }}"
}

// inlinedConfig is the config that a model can see, if it looks. dbt runs none of an ephemeral model's hooks.
func inlinedConfig(config scenario.Object, used mentions) scenario.Object {
	if !slices.ContainsFunc(used.macros, func(name qualified) bool { return name.owner == "config" || name.owner == "model" }) {
		return scenario.Object{{Key: "materialized", Value: "ephemeral"}}
	}
	return slices.DeleteFunc(slices.Clone(config), func(member scenario.Member) bool { return isHook(member.Key) || member.Value == nil })
}

// absorb takes in another node's needs. It lists the macros and vars that mean something else there, of which n's own stay.
func (n *needs) absorb(other *needs) (clashes []string) {
	for place, theirs := range other.macros {
		if ours := n.macros[place]; ours == nil {
			n.macros[place] = theirs
		} else if ours.text != theirs.text {
			clashes = append(clashes, place.name)
		}
	}
	for _, theirs := range other.vars {
		if ours, taken := n.vars.Get(theirs.Key); !taken {
			n.vars = n.vars.With(theirs.Key, theirs.Value)
		} else if spellJSON(ours) != spellJSON(theirs.Value) {
			clashes = append(clashes, theirs.Key)
		}
	}
	maps.Copy(n.searchOrders, other.searchOrders)
	n.all.vars, n.all.macros = append(n.all.vars, other.all.vars...), append(n.all.macros, other.all.macros...)
	n.all.literals, n.all.dispatched = append(n.all.literals, other.all.literals...), append(n.all.dispatched, other.all.dispatched...)
	slices.Sort(clashes)
	return clashes
}

// give puts each ephemeral model's file into its input. The inputs are in the order of read.
func (in inlining) give(p *Project, inputs []scenario.Input) {
	for i, n := range in.read {
		model, isInlined := in.models[n]
		if !isInlined {
			continue
		}
		input := &inputs[i]
		input.Model, input.Path = model.code, p.pathOf(n)
		for _, member := range model.config {
			input.Config = input.Config.With(member.Key, member.Value)
		}
		for _, member := range model.node {
			input.Node = input.Node.With(member.Key, member.Value)
		}
	}
}
