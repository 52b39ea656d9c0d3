package project

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/internal/template/pyyaml"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const (
	projectFile      = "dbt_project.yml"
	maxFileMegabytes = 5
)

// settings is the dbt_project.yml of the project or of a package, and the folder that holds it.
type settings struct {
	name, dir string
	file      scenario.Object
}

func (s *settings) searchOrder(namespace string) []string {
	if s == nil {
		return nil
	}
	for _, entry := range objects(s.file, "dispatch") {
		if text(entry, "macro_namespace") == namespace {
			return texts(get(entry, "search_order"))
		}
	}
	return nil
}

// folder reads a project's files.
type folder struct {
	*Project
	files  fs.FS
	decode Decode
	// entries are what the properties files say of models, seeds and snapshots, by section and name.
	entries map[qualified]scenario.Object
	// found are the nodes as their files give them, before any config.
	found []located
	// sources wait, as the nodes do, for a file that may override them.
	sources []sourceEntry
}

// located is a node and its fully qualified name: its package, its folders and itself.
type located struct {
	node
	fqn []string
}

func (p *Project) readFolder(files fs.FS, dir string, decode Decode) error {
	files, err := fs.Sub(files, dir)
	if err != nil || !exists(files, projectFile) {
		return diag.New(InvalidProject, messages.New("project.no_project_file"))
	}
	f := &folder{Project: p, files: files, decode: decode, entries: map[qualified]scenario.Object{}}
	p.csv.files = files
	root, problem := f.readSettings(".")
	if !problem.IsZero() {
		return diag.New(InvalidProject, messages.New("project.bad_file", "file", projectFile, "problem", problem))
	}
	p.Name, p.flags = root.name, behaviourFlags(object(root.file, "flags"))
	f.readSilenced()
	if err := f.readInvocation(root); err != nil {
		return err
	}
	quoting, _ := f.render(object(root.file, "quoting"), f.projectVars)
	p.quoting = p.quotingIn(quoting)
	dispatch, _ := f.render(get(root.file, "dispatch"), f.projectVars)
	root.file = root.file.With("dispatch", dispatch)
	for _, owner := range append([]*settings{root}, f.readPackages(root)...) {
		f.readResources(owner)
	}
	f.incomplete = f.lacksNodes() || f.incomplete
	f.applyProperties()
	f.addSources()
	return nil
}

// behaviourFlags leaves out the flags that only steer dbt's command line.
func behaviourFlags(flags scenario.Object) scenario.Object {
	var kept scenario.Object
	for _, flag := range flags {
		if prefix, _, _ := strings.Cut(flag.Key, "_"); slices.Contains([]string{"enable", "require"}, prefix) || isAdapterFlag(flag.Key) {
			kept = append(kept, flag)
		}
	}
	return kept
}

func (f *folder) readSettings(dir string) (*settings, messages.Text) {
	file, problem := f.readYAML(path.Join(dir, projectFile))
	if !problem.IsZero() {
		return nil, problem
	}
	s := &settings{name: f.projectText(get(file, "name")), dir: dir, file: file}
	if !isPackageName(s.name) {
		return nil, messages.New("project.no_name")
	}
	f.packages[s.name] = s
	return s, messages.Text{}
}

// projectText renders a name or a path in a dbt_project.yml, which cannot see the vars in it.
func (f *folder) projectText(value any) string {
	rendered, ok := f.render(value, f.projectVars)
	f.incomplete = f.incomplete || !ok
	return scalarText(rendered)
}

func (f *folder) readPackages(root *settings) []*settings {
	installed := path.Clean(cmp.Or(f.projectText(get(root.file, "packages-install-path")), "dbt_packages"))
	entries, _ := fs.ReadDir(f.files, installed) // Most projects have none.
	var packages []*settings
	for _, entry := range entries {
		dir := path.Join(installed, entry.Name())
		if !exists(f.files, path.Join(dir, projectFile)) {
			continue
		}
		if read, problem := f.readSettings(dir); problem.IsZero() {
			packages = append(packages, read)
		} else {
			f.reject(path.Join(dir, projectFile), problem)
			f.incomplete = true
		}
	}
	if len(packages) == 0 && (exists(f.files, "packages.yml") || exists(f.files, "dependencies.yml")) {
		f.note(messages.New("project.no_packages"))
	}
	return packages
}

func (f *folder) skip(name string, problem messages.Text) {
	f.note(messages.New("project.skipped", "file", name, "problem", problem))
}

func (f *folder) readText(name string) (string, messages.Text) {
	info, err := fs.Stat(f.files, name)
	if err != nil || !info.Mode().IsRegular() {
		return "", messages.New("project.cannot_open")
	}
	if info.Size() > maxFileMegabytes<<20 {
		return "", messages.New("project.file_too_large", "limit", maxFileMegabytes)
	}
	data, err := fs.ReadFile(f.files, name)
	if err != nil {
		return "", messages.New("project.cannot_open")
	}
	content, ok := f.decode.text(data)
	if !ok {
		return "", messages.New("project.not_text")
	}
	return content, messages.Text{}
}

func (f *folder) readYAML(name string) (scenario.Object, messages.Text) {
	content, problem := f.readText(name)
	if !problem.IsZero() {
		return nil, problem
	}
	return parseYAML(content)
}

// parseYAML keeps the dates among a file's vars, which are the one part that dbt does not turn into text.
func parseYAML(content string) (scenario.Object, messages.Text) {
	return loadYAML(content, func(document jinja.Value) any {
		value := python.ToJSON(document)
		if file, _ := value.(scenario.Object); get(file, "vars") != nil {
			return file.With("vars", python.ToDatedJSON(document.(*jinja.Dict).Get("vars")))
		}
		return value
	})
}

func loadYAML(content string, convert func(jinja.Value) any) (scenario.Object, messages.Text) {
	source := &diag.Source{Text: content}
	document, err := pyyaml.Load(source)
	if failure, ok := errors.AsType[*diag.Error](err); ok {
		line, _ := source.Position(failure.Place.Start)
		return nil, messages.New("project.at_line", "line", line, "problem", failure.Message)
	}
	value := convert(document.Value)
	mapping, ok := value.(scenario.Object)
	if !ok && value != nil {
		return nil, messages.New("project.not_mapping")
	}
	return mapping, messages.Text{}
}

// resourceFolders are the keys of dbt_project.yml that name folders, with any older spelling, and their defaults.
// Of analyses and tests, only the properties files are read.
var resourceFolders = []struct {
	resource kind
	keys     []string
	fallback string
}{
	{"macro", []string{"macro-paths"}, "macros"},
	{modelKind, []string{"model-paths", "source-paths"}, "models"},
	{seedKind, []string{"seed-paths", "data-paths"}, "seeds"},
	{snapshotKind, []string{"snapshot-paths"}, "snapshots"},
	{functionKind, []string{"function-paths"}, "functions"},
	{docsKind, []string{"docs-paths"}, ""},
	{"", []string{"analysis-paths"}, "analyses"},
	{"", []string{"test-paths"}, "tests"},
}

// readResources visits the folders that dbt_project.yml names, and no others.
func (f *folder) readResources(owner *settings) {
	patterns, _ := f.readText(path.Join(owner.dir, ignoreFile)) // Most projects have none.
	ignored := parseIgnoreList(patterns)
	for _, place := range resourceFolders {
		dirs := listOf(get(owner.file, place.keys...))
		if dirs == nil && place.fallback != "" {
			dirs = []any{place.fallback}
		}
		for _, dir := range dirs {
			f.walk(path.Join(owner.dir, strings.ReplaceAll(f.projectText(dir), `\`, "/")), place.resource, func(name string, folders []string) {
				if !ignored.ignores(strings.TrimPrefix(name, owner.dir+"/")) {
					f.readResource(owner, place.resource, name, append([]string{owner.name}, folders...))
				}
			})
		}
	}
}

func (f *folder) walk(dir string, resource kind, visit func(name string, folders []string)) {
	if !fs.ValidPath(dir) && resource == docsKind {
		return
	}
	if !fs.ValidPath(dir) {
		// dbt can read it, so it is a fault only where models go unchecked.
		if f.incomplete = true; resource == modelKind {
			f.reject(dir, messages.New("project.outside"))
		} else {
			f.skip(dir, messages.New("project.outside"))
		}
		return
	}
	// The callback reports every failure itself.
	_ = fs.WalkDir(f.files, dir, func(name string, entry fs.DirEntry, err error) error {
		// dbt passes over hidden files, but not over hidden folders.
		hidden := name != dir && strings.ContainsAny(path.Base(name)[:1], ".#~")
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			f.rejectNodes(name, messages.New("project.cannot_open"))
		case !hidden && !entry.IsDir():
			steps := strings.Split(strings.TrimPrefix(name, dir+"/"), "/")
			visit(name, steps[:len(steps)-1])
		}
		return nil
	})
}

func (f *folder) readResource(owner *settings, resource kind, name string, fqn []string) {
	plain := f.withoutJinjaExtension(name)
	extension := strings.ToLower(path.Ext(plain))
	n := node{kind: resource, name: strings.TrimSuffix(path.Base(plain), path.Ext(plain)), owner: owner.name, path: name}
	n.relative = path.Join(path.Join(fqn[1:]...), path.Base(name))
	switch {
	case extension == ".md":
		f.readDocs(owner.name, name)
	case resource == docsKind:
	case extension == ".yml" || extension == ".yaml":
		f.readProperties(owner, name, fqn)
	case resource == modelKind && extension == ".py":
		code, _ := f.readText(name) // It is never run, and without its config it still has a name.
		n.code = pythonConfig(code)
		f.found = append(f.found, located{n, append(fqn, n.name)})
	case resource == seedKind && extension == ".csv", resource == functionKind && extension == ".py":
		f.found = append(f.found, located{n, append(fqn, n.name)})
	case extension == ".csv" && len(fqn) > 1 && fqn[1] == "fixtures":
		f.unitTests.fixtures[qualified{owner.name, n.name}] = name
	case resource != seedKind && resource != "" && extension == ".sql":
		var problem messages.Text
		if n.code, problem = f.readText(name); !problem.IsZero() {
			f.rejectNodes(name, problem)
		} else {
			f.readSQL(n, append(fqn, n.name))
		}
	}
}

// readSQL takes a model's file whole, and any other block by block.
func (f *folder) readSQL(n node, fqn []string) {
	if n.kind == modelKind || n.kind == functionKind {
		f.found = append(f.found, located{n, fqn})
		return
	}
	code := n.code
	for _, b := range lex.Blocks(code, string(n.kind)) {
		switch {
		case b.End == 0:
			f.rejectNodes(n.path, messages.New("project.unclosed", "name", b.Name))
		case n.kind == snapshotKind:
			n.name, n.code = b.Name, code[b.BodyStart:b.BodyEnd]
			f.found = append(f.found, located{n, append(slices.Clip(fqn), b.Name)})
		default:
			f.addMacro(n.owner, b.Name, code[b.Start:b.End], n.path)
		}
	}
	if n.kind == snapshotKind || !strings.Contains(code, "endmaterialization") {
		return
	}
	for _, b := range lex.Blocks(code, "materialization") {
		if b.End > 0 {
			// It is never run, so only its tags are kept. They also tell one adapter's from another's.
			tags := code[b.Start:b.BodyStart] + code[b.BodyEnd:b.End]
			f.addMacro(n.owner, "materialization_"+b.Name+"_"+tags, tags, n.path)
		}
	}
}

func isPackageName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r < 0x80 && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
