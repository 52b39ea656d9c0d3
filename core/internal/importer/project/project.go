// Package project reads a dbt project, from its folder or its manifest.json, and makes a scenario of any one model.
// A scenario gets only what its model needs, and whatever could not be brought along is said in a note.
package project

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/parallel"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Error codes.
const (
	InvalidProject = "invalid_project"
	UnknownModel   = "unknown_model"
	InvalidFile    = "invalid_file"
	DuplicateName  = "duplicate_name"
	UnknownInput   = "unknown_input"
)

// Project is what was read. It is safe for concurrent use.
type Project struct {
	Name string
	// Notes name the files that were skipped, and what holds for every model.
	Notes []messages.Text

	invocation
	fromManifest bool
	adapter      string
	target       scenario.Target
	flags        scenario.Object
	quoting      scenario.Object
	nodes        []*node
	// silenced are the codes of the findings that no model gets.
	silenced []string
	// named finds nodes by what a ref, or a source and its table, calls them, and by their spellings.
	named     map[string][]*node
	macros    library
	overrides []qualified
	// localOverrides replace dbt's macros only for the models of their own package.
	localOverrides []qualified
	// dispatched has the names of which some macro is a warehouse's variant.
	dispatched map[string]bool
	// namesItself says that the project has naming macros, which may look at any part of a node.
	namesItself bool
	// naming are those macros, and installed the packages that have any macro.
	naming    []qualified
	installed map[string]bool
	// docs are the blocks that doc() names.
	docs map[qualified]string
	// caches spare models the parsing of the macros and the config that they share.
	caches   sync.Pool
	packages map[string]*settings

	csv       csvFiles
	unitTests unitTests

	// mainFile is the dbt_project.yml or the manifest.
	mainFile string
	rejected []Fault
	// unread has the name and the text of each rejected file that may define nodes. incomplete says that any node may be missing.
	unread     []string
	incomplete bool
}

type kind string

// The kinds of node, as a manifest spells them.
const (
	modelKind    kind = "model"
	seedKind     kind = "seed"
	snapshotKind kind = "snapshot"
	sourceKind   kind = "source"
	functionKind kind = "function"
	docsKind     kind = "doc"
)

// node is a model, or something else that a model can read.
type node struct {
	kind              kind
	name, owner, path string
	// source is the name of a source table's source.
	source  string
	version string
	latest  bool
	// versions are its own and the latest, each a number or a text as it was written.
	versions [2]any
	// fqn is the fully qualified name, and relative the file's path within its resource folder.
	fqn      []string
	relative string
	// description and documented, its columns' entries, are as a properties file has them.
	description     string
	documented      []scenario.Object
	manifestColumns string
	// quoting and location are a source table's.
	quoting  scenario.Object
	location string
	// code is the SQL, or just the config of a Python model.
	code string
	// config is what the node inherits, or in a manifest, all of its config.
	// imposed is what the root project sets on a package's node, which beats the node's own config().
	config, imposed scenario.Object
	// relation has the parts of the name that are stated outright.
	relation [3]string
	// declared are the columns in a properties file, which need not be all; built is the catalog's table.
	declared    []scenario.Column
	constrained bool
	built       *scenario.Existing
	tested      tested
	// loadedAt is a source's loaded_at_field.
	loadedAt string
	*facts
}

// facts are what is worked out of a node, each once and when it is first wanted.
type facts struct {
	examined   func() *examination
	ownColumns func() []scenario.Column
	workOut    func() *output
	seed       func() seedTable
	// output is workOut's result, for those that must not wait for it.
	output atomic.Pointer[output]
}

// Decode turns a file into text, and reports whether it is text. Without one, only UTF-8 is read.
type Decode func(data []byte) (string, bool)

// text is without a byte order mark, and with plain line ends.
func (decode Decode) text(data []byte) (string, bool) {
	content, ok := string(data), utf8.Valid(data)
	if decode != nil {
		content, ok = decode(data)
	}
	return strings.ReplaceAll(strings.TrimPrefix(content, "\uFEFF"), "\r\n", "\n"), ok
}

// Open reads the project in the folder called name, or the manifest of that name and any catalog.json beside it.
func Open(files fs.FS, name string, decode Decode, options scenario.ProjectOptions) (*Project, error) {
	p := &Project{named: map[string][]*node{}, macros: library{}, dispatched: map[string]bool{}, installed: map[string]bool{}, docs: map[qualified]string{}, packages: map[string]*settings{}, mainFile: projectFile}
	if err := p.takeOptions(options); err != nil {
		return nil, err
	}
	p.csv.decode, p.unitTests = decode, unitTests{map[qualified][]scenario.Object{}, map[qualified]string{}}
	info, err := fs.Stat(files, name)
	switch {
	case err != nil:
		err = diag.New(InvalidProject, messages.New("project.unreadable", "file", name))
	case !info.IsDir():
		err = p.readManifest(files, name)
	case !exists(files, path.Join(name, projectFile)) && exists(files, path.Join(name, manifestFile)):
		err = p.readManifest(files, path.Join(name, manifestFile))
	default:
		err = p.readFolder(files, name, decode)
	}
	if err != nil {
		return nil, err
	}
	for _, n := range p.nodes {
		for _, key := range append(n.spellings(), n.key()) {
			p.named[key] = append(p.named[key], n)
		}
		n.facts = &facts{
			examined:   sync.OnceValue(func() *examination { return p.examine(n) }),
			ownColumns: sync.OnceValue(func() []scenario.Column { return p.ownColumns(n) }),
			seed:       sync.OnceValue(func() seedTable { return p.readSeed(n) }),
			workOut:    sync.OnceValue(func() *output { return p.outputOf(n) }),
		}
	}
	p.findOverrides()
	return p, nil
}

func exists(files fs.FS, name string) bool {
	_, err := fs.Stat(files, name)
	return err == nil
}

func inputKey(source, name string) string { return source + "\x00" + name }

// space keeps each source's tables, and the functions, apart from what a ref can name.
func (n *node) space() string {
	if n.kind == functionKind {
		return "\x00"
	}
	return n.source
}

func (n *node) key() string { return inputKey(n.space(), n.name) }

// spellings are the keys for a ref that names a package, a version or both.
func (n *node) spellings() []string {
	if n.kind == sourceKind || n.kind == functionKind {
		return nil
	}
	keys := []string{inputKey("", n.owner+"."+n.name)}
	if n.version != "" {
		keys = append(keys, inputKey("", n.versionedName()), inputKey("", n.owner+"."+n.versionedName()))
	}
	return keys
}

func dotted(owner, name string) string { return strings.TrimPrefix(owner+"."+name, ".") }

func (p *Project) note(text messages.Text) { p.Notes = append(p.Notes, text) }

// label is the name by which a model is picked, spelled as in dbt's --select.
func (n *node) label() string {
	if n.version == "" {
		return n.name
	}
	return n.name + ".v" + n.version
}

// versionedName is the default alias.
func (n *node) versionedName() string {
	if n.version == "" {
		return n.name
	}
	return n.name + "_v" + strings.ReplaceAll(n.version, ".", "_")
}

func (n *node) isSQLModel() bool { return n.kind == modelKind && !strings.HasSuffix(n.path, ".py") }

// Models lists the SQL models: the incremental ones first, then those in doubt, and the project's own before its packages'.
func (p *Project) Models() []scenario.ProjectModel {
	models := parallel.Map(slices.DeleteFunc(slices.Clone(p.nodes), func(n *node) bool { return !n.isSQLModel() }), p.listed)
	rank := func(model scenario.ProjectModel) int {
		return slices.Index([]bool{model.Incremental, model.Broken || model.MeantIncremental, true}, true)
	}
	slices.SortStableFunc(models, func(a, b scenario.ProjectModel) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.Package, b.Package), cmp.Compare(a.Name, b.Name))
	})
	return models
}

func (p *Project) listed(n *node) scenario.ProjectModel {
	model := scenario.ProjectModel{Name: n.label(), Path: n.path}
	var e *examination
	if n.owner == p.Name {
		e = n.examined()
		model.MeantIncremental, model.Broken, model.Partial = e.meant && !e.incremental(), len(e.errs) > 0 || p.twinOf(n) != nil, e.partial
	} else {
		model.Package, e = n.owner, &examination{config: p.packagedConfig(n)}
	}
	if model.Incremental = e.incremental(); model.Incremental {
		model.Strategy = text(e.config, "incremental_strategy")
	}
	return model
}

// packagedConfig is nil for a package's model that cannot be incremental, as rendering is the slow part of listing.
func (p *Project) packagedConfig(n *node) scenario.Object {
	if !p.fromManifest {
		if s, _ := p.texts(n); !strings.Contains(s.Model+s.Config+s.Macros+spellJSON(s.Vars), "incremental") {
			return nil
		}
	}
	return p.configOf(n)
}

// find takes a model's name, with or without its version, or its file's path.
func (p *Project) find(name string) (*node, error) {
	if n := p.resolve("", name, p.Name); n != nil && n.isSQLModel() {
		return n, nil
	}
	file := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	var labels []string
	for _, n := range p.nodes {
		switch {
		case n.label() != name && n.versionedName() != name && n.path != file && n.owner+"."+n.label() != name:
			if n.isSQLModel() {
				labels = append(labels, n.label())
			}
		case n.isSQLModel():
			return n, nil
		case n.kind == modelKind:
			return nil, diag.New(diag.Unsupported, messages.New("project.python_model", "name", name))
		case n.kind == snapshotKind:
			return nil, dbt.NotAModel(n.name)
		}
	}
	near := nearest(strings.TrimSuffix(path.Base(file), ".sql"), labels)
	if len(near) == 0 {
		return nil, diag.New(UnknownModel, messages.New("project.unknown_model", "name", name))
	}
	return nil, diag.New(UnknownModel, messages.New("project.unknown_model_near", "name", name, "near", strings.Join(near, ", ")))
}

// nearest gives a few names: the likeliest typo, and then those that contain name.
func nearest(name string, labels []string) []string {
	const most = 5
	var near []string
	if typo := diag.Nearest(name, labels); typo != "" {
		near = append(near, typo)
	}
	for _, label := range labels {
		if len(near) < most && strings.Contains(strings.ToLower(label), strings.ToLower(name)) && !slices.Contains(near, label) {
			near = append(near, label)
		}
	}
	return near
}

// resolve finds what a ref or a source means in a package: its own node, the root project's, or any other.
func (p *Project) resolve(source, name, from string) *node {
	found := p.named[inputKey(source, name)]
	if len(found) > 1 {
		rank := map[*node]int{}
		for _, n := range found {
			for _, worse := range []bool{disabled(p.configOf(n)), n.owner != from, n.owner != p.Name, n.version != "" && !n.latest} {
				if rank[n] *= 2; worse {
					rank[n]++
				}
			}
		}
		return slices.MinFunc(found, func(a, b *node) int { return rank[a] - rank[b] })
	}
	if len(found) == 0 {
		return nil
	}
	return found[0]
}
