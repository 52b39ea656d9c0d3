package project

import (
	"path"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Fault is what dbt would refuse in a file of the project, or what keeps increlab from reading it.
type Fault struct {
	Path string
	// Model is the model in that file, if there is one.
	Model string
	Err   error
}

// examination is what rendering a node tells of it.
type examination struct {
	config scenario.Object
	// reads are the refs and sources that parsing met, unless the node is unparsed.
	reads    []qualified
	unparsed bool
	// enabled is false where that is not known.
	enabled bool
	// meant says that the model looks incremental, whatever its config comes to.
	meant bool
	// partial says that it reads something which may be in a package that is not installed.
	partial bool
	errs    []error
}

func (e *examination) incremental() bool {
	return text(e.config, "materialized") == "incremental" && !disabled(e.config)
}

// Faults lists the files that could not be read, and then what is wrong with each of the project's own models.
func (p *Project) Faults() []Fault {
	faults := slices.Clone(p.rejected)
	for _, n := range p.nodes {
		if n.owner != p.Name || n.kind == sourceKind {
			continue
		}
		errs, model := []error{p.twinOf(n)}, ""
		if n.isSQLModel() {
			errs, model = append(errs, n.examined().errs...), n.label()
		}
		for _, err := range errs {
			if err != nil {
				faults = append(faults, Fault{n.path, model, err})
			}
		}
	}
	if !slices.ContainsFunc(p.nodes, (*node).isSQLModel) {
		faults = append(faults, Fault{Path: p.mainFile, Err: diag.New(InvalidProject, messages.New("project.no_models"))})
	}
	return faults
}

// twinOf refuses a node whose name another enabled one of its package has.
func (p *Project) twinOf(n *node) error {
	for _, other := range p.named[n.key()] {
		if other.path != n.path && other.name == n.name && other.owner == n.owner && other.version == n.version && n.examined().enabled && other.examined().enabled {
			return diag.New(DuplicateName, messages.New("project.duplicate", "name", n.label(), "file", other.path))
		}
	}
	return nil
}

func (p *Project) examine(n *node) *examination {
	if p.lacksCode(n) {
		return &examination{config: n.config, errs: []error{noCode(n)}}
	}
	s, needed := p.draft(n)
	model, done, err := p.parseLeniently(s)
	defer done()
	e := &examination{config: p.merge(n.config, n.imposed), unparsed: err != nil}
	if err == nil {
		e.reads = readsIn(model)
		if !p.fromManifest {
			config, _ := model.Config.Object()
			e.config = p.merge(nil, config)
		}
	}
	var own mentions
	if strings.Contains(n.code, "incremental") {
		own = scan(n.code)
	}
	e.meant = slices.Contains(own.macros, qualified{name: "is_incremental"}) || namesIncremental(e.config)
	// dbt has parsed a manifest's model with settings that the manifest does not record, and without them it may go another way.
	unsure := p.fromManifest && needed.all.readsSettings()
	if err != nil && unsure {
		return e
	}
	if err != nil {
		e.meant, e.errs = e.meant || slices.Contains(own.literals, "incremental"), []error{err}
		return e
	}
	if disabled(e.config) {
		e.meant = false
		return e
	}
	_, mayBeDisabled := model.Doubts.Config.Get("enabled")
	e.enabled, e.meant = !mayBeDisabled, e.meant || model.Consulted.Incremental || mayBeConfigured(model)
	e.meant = e.meant && !p.buildsOtherwise(text(e.config, "materialized"))
	if e.enabled && n.isSQLModel() && n.owner == p.Name && !unsure {
		p.followReferences(n, model.Consulted.References, e)
		if err := compileError(model); err != nil {
			e.errs = append(e.errs, err)
		}
	}
	return e
}

// compileError leaves out a failure that may come of a guess, or of increlab's own limits.
func compileError(model *dbt.Model) error {
	sql, err := standin.FirstRun(model)
	switch {
	case err == nil:
		return model.RequireSQL(sql)
	case diag.CodeOf(err) == diag.TemplateError && !model.Doubts.Needed:
		return err
	}
	return nil
}

// namesIncremental finds the word under a misspelt key, and the word misspelt under the right one.
func namesIncremental(config scenario.Object) bool {
	return slices.ContainsFunc(config, func(member scenario.Member) bool {
		value := strings.ToLower(strings.TrimSpace(scalarText(member.Value)))
		return (value == "incremental" || diag.Typo(value, []string{"incremental"}) != "") && !slices.Contains([]string{"schema", "alias", "database", "group"}, member.Key)
	})
}

// buildsOtherwise reports whether a materialization is one that dbt has and increlab does not plan. Naming it is no slip.
func (p *Project) buildsOtherwise(materialized string) bool {
	switch materialized {
	case "incremental", "table", "view", "":
		return false
	case "ephemeral", "materialized_view", "dynamic_table", "streaming_table":
		return true
	}
	for key := range p.macros {
		if strings.HasPrefix(key.name, "materialization_"+materialized+"_{") {
			return true
		}
	}
	return false
}

// mayBeConfigured reports whether a model leaves its materialization to a macro that is missing.
func mayBeConfigured(model *dbt.Model) bool {
	_, layers := model.Config.Object()
	return layers["materialized"] != "model" && (slices.ContainsFunc(model.Doubts.Missing, func(missing dbt.Missing) bool {
		return missing.Kind == scenario.MissingMacro && strings.Contains(strings.ToLower(missing.Name), "config")
	}) || slices.ContainsFunc(model.Doubts.Assumed, func(a dbt.Assumption) bool {
		return a.Code == "unknown_config" && diag.HasPlaceholder(a.Name)
	}))
}

func (p *Project) followReferences(n *node, references []dbt.Reference, e *examination) {
	told := map[string]bool{}
	for _, r := range references {
		name := dotted(r.Source, r.Name) + strings.Replace(r.Version, "_", ".", 1)
		found := slices.ContainsFunc(p.named[inputKey(r.Source, r.Name)], func(to *node) bool {
			return to.name == r.Name && (r.Package == "" || r.Package == to.owner) && (r.Version == "" || to.versionedName() == r.Name+r.Version)
		})
		switch {
		case found, told[name]:
		case diag.HasPlaceholder(name) || p.mayHide(r):
			e.partial = true
		default:
			told[name], e.errs = true, append(e.errs, p.unknownInput(n, r, name))
		}
	}
}

// mayHide reports whether what a reference means may be in a package, a project or a file that was not read.
func (p *Project) mayHide(r dbt.Reference) bool {
	if r.Package != "" && r.Package != p.Name && p.packages[r.Package] == nil {
		return true
	}
	return p.incomplete && r.Package == "" || slices.ContainsFunc(p.unread, func(text string) bool { return strings.Contains(text, r.Name) })
}

func (p *Project) unknownInput(from *node, r dbt.Reference, name string) error {
	problem := messages.New("project.no_such_ref", "name", dotted(r.Package, name))
	if r.Source != "" {
		problem = messages.New("project.no_such_source", "name", name)
	}
	var names []string
	for _, n := range p.nodes {
		if known := dotted(n.source, n.label()); n != from && n.kind != functionKind && known != name && (n.source == "") == (r.Source == "") {
			names = append(names, known)
		}
	}
	return diag.New(UnknownInput, diag.Suggest(problem, name, names)).At(r.Place)
}

// reject skips a file that dbt would refuse too, or without which the project cannot be judged.
func (f *folder) reject(name string, problem messages.Text) {
	f.skip(name, problem)
	f.rejected = append(f.rejected, Fault{Path: name, Err: diag.New(InvalidFile, f.Notes[len(f.Notes)-1])})
}

// rejectNodes is reject for a file that may define what a model reads.
func (f *folder) rejectNodes(name string, problem messages.Text) {
	f.reject(name, problem)
	content, unreadable := f.readText(name)
	f.unread = append(f.unread, path.Base(name)+"\n"+content)
	f.incomplete = f.incomplete || !unreadable.IsZero() && !strings.EqualFold(path.Ext(name), ".sql")
}
