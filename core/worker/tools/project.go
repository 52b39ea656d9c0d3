package tools

import (
	"io/fs"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/importer/dotenv"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/worker"
)

// Project answers for the dbt project that it last took, and reads it again only for another Opening.
type Project struct {
	open    func(scenario.ProjectOptions) *core.Project
	opening worker.Opening
	read    *core.Project
}

// ServeProject adds the verbs of worker.Project to a server. None may be asked before Take.
func ServeProject(server worker.Server) *Project {
	p := new(Project)
	worker.List.Handle(server, func(opening worker.Opening, language messages.Language) scenario.Listing {
		read, failure := p.readAs(opening, language)
		if failure != nil {
			return scenario.Listing{Error: failure}
		}
		return read.List(core.Options{Language: language})
	})
	worker.Import.Handle(server, p.importModel)
	worker.Review.Handle(server, func(request worker.ModelRequest, language messages.Language) worker.Reviewed {
		imported := p.importModel(request, language)
		if imported.Error != nil {
			return worker.Reviewed{Error: imported.Error}
		}
		return reviewOf(core.Check(imported.Scenario, core.Options{Language: language}), language)
	})
	return p
}

// Take replaces the project. The arguments are those of core.OpenProject.
func (p *Project) Take(files fs.FS, name string, decode func([]byte) (string, bool)) {
	*p = Project{open: func(options scenario.ProjectOptions) *core.Project {
		return core.OpenProject(files, name, decode, options)
	}}
}

func (p *Project) readAs(opening worker.Opening, language messages.Language) (*core.Project, *scenario.Error) {
	if p.read == nil || p.opening != opening {
		env, problem := parseEnv(opening.Env)
		if !problem.IsZero() {
			return nil, &scenario.Error{Code: "invalid_project", Message: problem.In(language)}
		}
		p.read = nil // A large manifest must not be held twice.
		p.read, p.opening = p.open(scenario.ProjectOptions{Target: opening.Target, Adapter: opening.Adapter, Profiles: opening.Profiles, Env: env}), opening
	}
	return p.read, nil
}

func (p *Project) importModel(request worker.ModelRequest, language messages.Language) scenario.Import {
	read, failure := p.readAs(request.Opening, language)
	if failure != nil {
		return scenario.Import{Error: failure}
	}
	return read.Import(request.Model, core.Options{Language: language})
}

// parseEnv gives nil for no variables, so that a .env in the folder is said to be unread.
func parseEnv(text string) (map[string]string, messages.Text) {
	env := map[string]string{}
	if skipped := dotenv.Add(env, text); len(skipped) > 0 {
		return nil, messages.New("glance.bad_env", "line", skipped[0])
	}
	if len(env) == 0 {
		return nil, messages.Text{}
	}
	return env, messages.Text{}
}
