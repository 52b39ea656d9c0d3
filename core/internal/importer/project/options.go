package project

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const varsFile = "vars.yml"

// invocation is what a run of dbt has besides the project's resources.
type invocation struct {
	options scenario.ProjectOptions
	// env has no secret.
	env scenario.Object
	// envNamed are the variables that the target and dbt_project.yml call for.
	envNamed []string
	// flagVars are those of --vars. projectVars, which the root's dbt_project.yml can see, adds those of vars.yml.
	flagVars, projectVars scenario.Object
	// profile has the target's attributes besides its name, database and schema. unknownKeys are those that it must do without.
	profile     scenario.Object
	unknownKeys []string
	targets     []string
	// jinjaExtensions says that a file may be called orders.sql.jinja.
	jinjaExtensions bool
}

// Connection names the warehouse, unless it is only assumed, the target in use, and all the profile's targets.
func (p *Project) Connection() (adapter, target string, targets []string) {
	return p.adapter, p.target.Name, p.targets
}

func (p *Project) takeOptions(options scenario.ProjectOptions) error {
	if _, err := warehouse.Find(options.Adapter); err != nil {
		return err
	}
	p.options, p.adapter, p.target.Name = options, options.Adapter, options.Target
	for _, name := range slices.Sorted(maps.Keys(options.Env)) {
		if !strings.HasPrefix(name, dbt.SecretPrefix) {
			p.env = append(p.env, scenario.Member{Key: name, Value: options.Env[name]})
		}
	}
	var problem messages.Text
	if p.flagVars, problem = loadYAML(options.Vars, python.ToDatedJSON); !problem.IsZero() {
		return diag.New(InvalidProject, messages.New("profile.bad_vars", "example", "{days: 3}", "problem", problem))
	}
	p.projectVars = p.flagVars
	return nil
}

// setAdapter takes the warehouse that a profile or a manifest names, unless the options name another or increlab lacks it.
func (p *Project) setAdapter(name string) {
	switch {
	case name == "" || name == p.adapter:
	case p.adapter != "":
		p.note(messages.New("profile.other_adapter", "own", name, "adapter", p.adapter))
	case isAdapter(name):
		p.adapter = name
	default:
		p.note(messages.New("project.other_adapter", "adapter", name))
	}
}

// readInvocation reads the files that dbt reads before any resource.
func (f *folder) readInvocation(root *settings) error {
	f.jinjaExtensions = get(object(root.file, "flags"), "allow_jinja_file_extensions") == true
	f.envNamed = envNames(stringsIn(root.file.Without("vars")))
	if f.options.Env == nil && exists(f.files, ".env") {
		f.note(messages.New("profile.dotenv_unread"))
	}
	if err := f.readProfile(root); err != nil {
		return err
	}
	return f.readVarsFile(root)
}

// readVarsFile puts the vars of vars.yml in the place of the project's own. A package's vars.yml is not read.
func (f *folder) readVarsFile(root *settings) error {
	if !exists(f.files, varsFile) {
		return nil
	}
	file, problem := f.readYAML(varsFile)
	vars := object(file, "vars")
	switch {
	case !problem.IsZero():
		return diag.New(InvalidProject, messages.New("project.bad_file", "file", varsFile, "problem", problem))
	case len(vars) == 0:
		f.note(messages.New("profile.vars_unused"))
		return nil
	case len(object(root.file, "vars")) > 0:
		return diag.New(InvalidProject, messages.New("profile.vars_twice"))
	}
	root.file, f.projectVars = root.file.With("vars", vars), updated(vars, f.flagVars, false)
	return nil
}

// withoutJinjaExtension gives the name by which dbt goes for a file's kind and its node's name.
func (p *Project) withoutJinjaExtension(name string) string {
	extension := path.Ext(name)
	plain := strings.TrimSuffix(name, extension)
	if p.jinjaExtensions && slices.Contains([]string{".j2", ".jinja", ".jinja2"}, extension) && strings.EqualFold(path.Ext(plain), ".sql") {
		return plain
	}
	return name
}
