package scenario

// ProjectOptions say how a project's owner runs dbt. All are optional.
type ProjectOptions struct {
	// Target, Profile and Vars are dbt's flags of those names. Vars is YAML or JSON.
	Target  string `json:"target,omitempty"`
	Profile string `json:"profile,omitempty"`
	Vars    string `json:"vars,omitempty"`
	// Adapter is the warehouse, where no profile names it. It beats one that does.
	Adapter string `json:"adapter,omitempty"`
	// Profiles is the text of a profiles.yml that is read in place of the folder's, and HomeProfiles of one for a folder that has none.
	Profiles     string `json:"profiles,omitempty"`
	HomeProfiles string `json:"home_profiles,omitempty"`
	// Env is what env_var reads. A scenario gets the variables that its model reads, and values that are worked out from any.
	Env map[string]string `json:"env,omitempty"`
}

// Listing is what a dbt project holds.
type Listing struct {
	Name string `json:"name"`
	// Adapter is the warehouse. It is empty where neither a profile nor the options name one that increlab has, and BigQuery is assumed.
	Adapter string `json:"adapter,omitempty"`
	// Targets are the profile's, and Target is the one in use.
	Targets []string `json:"targets,omitempty"`
	Target  string   `json:"target,omitempty"`
	// Models has the incremental ones first, and then those that are broken or were meant to be.
	Models []ProjectModel `json:"models"`
	// Notes name the files that were skipped, and what is assumed for every model.
	Notes []string `json:"notes,omitempty"`
	// Errors are the files that could not be read, and what dbt would refuse in the project's own models.
	Errors []ProjectError `json:"errors,omitempty"`
	// Error is why the project could not be read at all.
	Error *Error `json:"error"`
}

// ProjectError is a fault in one file of a project. Its position is in the text of the model's scenario that File names.
type ProjectError struct {
	// Path is the file, from the project's folder.
	Path string `json:"path"`
	// Model is the name of the model in that file, if it is one of the listing's.
	Model string `json:"model,omitempty"`
	Error
}

// ProjectModel is one SQL model of a project.
type ProjectModel struct {
	// Name has the version, if there is one, as in "orders.v2".
	Name string `json:"name"`
	// Package is empty for the project's own models.
	Package string `json:"package,omitempty"`
	// Path is the model's file, from the project's folder. In a manifest, a package's is from the package's folder.
	Path        string `json:"path"`
	Incremental bool   `json:"incremental,omitempty"`
	// Strategy is empty for the warehouse's default.
	Strategy string `json:"strategy,omitempty"`
	// MeantIncremental marks a model that is not incremental and looks it: its config is misspelt, or it calls is_incremental().
	MeantIncremental bool `json:"meant_incremental,omitempty"`
	// Broken says that the listing's Errors has one for it.
	Broken bool `json:"broken,omitempty"`
	// Partial says that it reads something which may be in a package that is not installed.
	Partial bool `json:"partial,omitempty"`
}

// Import is a model of a project, as a scenario.
type Import struct {
	Scenario Scenario `json:"scenario"`
	// Notes say where the scenario may differ from the model's real run.
	Notes []string `json:"notes,omitempty"`
	// Environment names the variables of ProjectOptions.Env that the model, its target or dbt_project.yml calls for.
	Environment []string `json:"environment,omitempty"`
	Error       *Error   `json:"error"`
}
