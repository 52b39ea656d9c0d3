package project

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const (
	manifestFile = "manifest.json"
	catalogFile  = "catalog.json"
)

// manifestNode is the part of a manifest's node or source that matters here.
type manifestNode struct {
	Kind          kind              `json:"resource_type"`
	Name          string            `json:"name"`
	Package       string            `json:"package_name"`
	Path          string            `json:"original_file_path"`
	Source        string            `json:"source_name"`
	Database      string            `json:"database"`
	Schema        string            `json:"schema"`
	Alias         string            `json:"alias"`
	Identifier    string            `json:"identifier"`
	Code          string            `json:"raw_code"`
	OlderCode     string            `json:"raw_sql"`
	Version       json.RawMessage   `json:"version"`
	LatestVersion json.RawMessage   `json:"latest_version"`
	Config        manifestConfig    `json:"config"`
	Columns       manifestColumns   `json:"columns"`
	Constraints   []scenario.Object `json:"constraints"`
	Relative      string            `json:"path"`
	FQN           []string          `json:"fqn"`
	Description   string            `json:"description"`
	RelationName  string            `json:"relation_name"`
	Quoting       scenario.Object   `json:"quoting"`
	Meta          scenario.Object   `json:"meta"`
	SourceMeta    scenario.Object   `json:"source_meta"`
	LoadedAt      string            `json:"loaded_at_field"`
}

// manifestColumns are in the order in which they were declared.
type manifestColumns struct {
	list        []scenario.Column
	constrained bool
	// whole is decoded only for a model that reads it.
	whole  string
	tested tested
}

func (c *manifestColumns) UnmarshalJSON(data []byte) error {
	c.whole = string(data)
	s := stream{json.NewDecoder(strings.NewReader(c.whole))}
	return s.members(func(name string) error {
		var column struct {
			Type        string            `json:"data_type"`
			Constraints []scenario.Object `json:"constraints"`
		}
		err := s.Decode(&column)
		c.list = append(c.list, scenario.Column{Name: name, Type: column.Type})
		c.constrained = c.constrained || len(column.Constraints) > 0
		c.tested.addConstraints(column.Constraints, name)
		return err
	})
}

type manifest struct {
	*Project
	schema, adapterType string
	byID                map[string]*node
	// sample is a model whose relation shows the project's quoting.
	sample manifestNode
	tests  []manifestTest
}

func (p *Project) readManifest(files fs.FS, name string) error {
	p.fromManifest, p.mainFile = true, name
	m := &manifest{Project: p, byID: map[string]*node{}}
	if err := streamArtifact(files, name, m.visit); err != nil {
		return err
	}
	if !strings.Contains(m.schema, "/manifest/") {
		return diag.New(InvalidProject, messages.New("project.not_manifest", "file", name))
	}
	p.setAdapter(m.adapterType)
	if p.Name == "" && len(p.nodes) > 0 {
		// Before dbt 1.6 a manifest does not name its project, whose nodes come first.
		p.Name = p.nodes[0].owner
	}
	// dbt's own macros and its adapters' are built in.
	maps.DeleteFunc(p.macros, func(key qualified, _ *macro) bool {
		return key.owner != p.Name && (key.owner == "dbt" || key.owner == "dbt_"+m.adapterType || isAdapterPackage(key.owner))
	})
	m.inferTarget()
	m.inferQuoting()
	m.attachTests()
	if root := path.Join(path.Dir(name), ".."); exists(files, path.Join(root, projectFile)) {
		p.csv.files, _ = fs.Sub(files, root) // The path is valid, as a file was found under it.
		(&folder{Project: p, files: p.csv.files, decode: p.csv.decode}).readSilenced()
	}
	if catalog := path.Join(path.Dir(name), catalogFile); exists(files, catalog) {
		if err := streamArtifact(files, catalog, m.visitCatalog); err != nil {
			p.note(messages.New("project.skipped", "file", catalogFile, "problem", err.Message))
		}
	}
	return nil
}

func (m *manifest) visit(section, key string, decode func(any)) {
	resource, _, _ := strings.Cut(key, ".")
	switch {
	case section == "metadata":
		wanted := map[string]*string{"dbt_schema_version": &m.schema, "project_name": &m.Name, "adapter_type": &m.adapterType}
		if into := wanted[key]; into != nil {
			decode(into)
		}
	case section == "macros":
		var read struct {
			Name    string `json:"name"`
			Package string `json:"package_name"`
			SQL     string `json:"macro_sql"`
			File    string `json:"original_file_path"`
		}
		decode(&read)
		m.addMacro(read.Package, read.Name, strings.ReplaceAll(read.SQL, "\r\n", "\n"), read.File)
	case section == "nodes" && resource == "test":
		var read manifestTest
		decode(&read)
		m.tests = append(m.tests, read)
	case section == "unit_tests":
		var read scenario.Object
		decode(&read)
		m.unitTests.add(text(read, "package_name"), read)
	case section == "sources", section == "functions", section == "nodes" && slices.Contains([]kind{modelKind, seedKind, snapshotKind}, kind(resource)):
		var read manifestNode
		decode(&read)
		m.byID[key] = read.node()
		m.nodes = append(m.nodes, m.byID[key])
		if read.Kind == modelKind && read.RelationName != "" && m.sample.RelationName == "" {
			m.sample = read
		}
	}
}

func (read *manifestNode) node() *node {
	version := func(raw json.RawMessage) string { return strings.TrimPrefix(strings.Trim(string(raw), `"`), "null") }
	read.Columns.tested.addConstraints(read.Constraints, "")
	n := &node{
		fqn: read.FQN, relative: strings.ReplaceAll(read.Relative, `\`, "/"), description: read.Description, quoting: read.Quoting,
		tested: read.Columns.tested, loadedAt: read.LoadedAt,
		kind: read.Kind, name: read.Name, owner: read.Package, source: read.Source, path: strings.ReplaceAll(read.Path, `\`, "/"),
		version: version(read.Version), latest: version(read.Version) == version(read.LatestVersion),
		code: strings.ReplaceAll(cmp.Or(read.Code, read.OlderCode), "\r\n", "\n"), config: scenario.Object(read.Config),
		relation: [3]string{read.Database, read.Schema, cmp.Or(read.Alias, read.Identifier, read.Name)},
		declared: read.Columns.list, constrained: read.Columns.constrained || len(read.Constraints) > 0,
	}
	for i, raw := range []json.RawMessage{read.Version, read.LatestVersion} {
		if n.versions[i] = version(raw); n.version != "" && !strings.HasPrefix(string(raw), `"`) && version(raw) != "" {
			n.versions[i] = json.Number(raw)
		}
	}
	if n.kind == modelKind {
		n.manifestColumns = read.Columns.whole
	}
	if n.kind == sourceKind && get(slices.Concat(read.Meta, read.SourceMeta, n.config), "external_location") != nil {
		n.location = read.RelationName
	}
	return n
}

// inferQuoting keeps what differs from the adapter's own quoting.
func (m *manifest) inferQuoting() {
	traits, sample := m.warehouse().Traits(), m.sample
	for _, n := range m.nodes {
		n.quoting = m.quotingIn(n.quoting)
	}
	parts := strings.Split(sample.RelationName, ".")
	if len(parts) > 3 || traits.Name != m.adapterType {
		return
	}
	for i, part := range parts {
		if quoted := strings.HasPrefix(part, traits.Quote); part != "" && quoted == traits.BareRelations {
			m.quoting = m.quoting.With([]string{"database", "schema", "identifier"}[3-len(parts)+i], quoted)
		}
	}
}

// columnEntries are a node's columns as a properties file has them.
func (n *node) columnEntries() []scenario.Object {
	var columns scenario.Object
	if n.manifestColumns == "" || columns.UnmarshalJSON([]byte(n.manifestColumns)) != nil {
		return n.documented
	}
	entries := make([]scenario.Object, len(columns))
	for i, column := range columns {
		entry, _ := column.Value.(scenario.Object)
		entries[i] = entry.Without("config")
	}
	return entries
}

// lacksCode is true of a manifest that was stripped, or whose writer leaves a marker in place of the SQL.
func (p *Project) lacksCode(n *node) bool {
	return p.fromManifest && n.isSQLModel() && (n.code == "" || n.code == "--placeholder--")
}

func noCode(n *node) error {
	return diag.New(InvalidProject, messages.New("project.manifest_code", "name", n.label()))
}

// dispatchDoubts names the packages' macros that only a search order could put in force.
func (p *Project) dispatchDoubts(needed *needs) []messages.Text {
	var unused []string
	traits := p.warehouse().Traits()
	for key := range p.macros {
		prefix, base, _ := strings.Cut(key.name, "__")
		if key.owner == p.Name || needed.macros[key] != nil || prefix != "default" && prefix != traits.Name && !slices.Contains(traits.Parents, prefix) {
			continue
		}
		// A package that has the dispatching macro too has a namespace of its own.
		if p.macros[qualified{key.owner, base}] == nil && needed.all.hasWord(base) || traits.Overrides(key.name) {
			unused = append(unused, key.owner+"."+key.name)
		}
	}
	if slices.Sort(unused); len(unused) == 0 {
		return nil
	}
	return []messages.Text{messages.New("project.manifest_dispatch", "macros", strings.Join(unused, ", "))}
}

// inferTarget works out what a manifest does not record, from a model that is built in the target's own database or schema.
// Failing that, dbt's default naming puts the target's schema before a custom one.
func (m *manifest) inferTarget() {
	var prefix string
	for _, n := range m.nodes {
		if n.kind != modelKind {
			continue
		}
		if text(n.config, "database", "project") == "" {
			m.target.Database = cmp.Or(m.target.Database, n.relation[0])
		}
		if custom := text(n.config, "schema", "dataset"); custom == "" {
			m.target.Schema = cmp.Or(m.target.Schema, n.relation[1])
		} else if before, found := strings.CutSuffix(n.relation[1], "_"+custom); found {
			prefix = before
		}
	}
	m.target.Schema = cmp.Or(m.target.Schema, prefix)
}

func (m *manifest) visitCatalog(section, key string, decode func(any)) {
	n := m.byID[key]
	if n == nil || section != "nodes" && section != "sources" {
		return
	}
	type column struct {
		scenario.Column
		Index int `json:"index"`
	}
	var read struct {
		Metadata struct {
			Type string `json:"type"`
		} `json:"metadata"`
		Columns map[string]column `json:"columns"`
	}
	decode(&read)
	n.built = &scenario.Existing{}
	if strings.EqualFold(read.Metadata.Type, "view") {
		n.built.Kind = "view"
	}
	for _, c := range slices.SortedFunc(maps.Values(read.Columns), func(a, b column) int { return a.Index - b.Index }) {
		// BigQuery's catalog also lists each field of a STRUCT.
		if c.Name != "" && !strings.Contains(c.Name, ".") {
			n.built.Columns = append(n.built.Columns, c.Column)
		}
	}
}
