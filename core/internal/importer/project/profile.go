package project

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/pyyaml"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const profilesFile = "profiles.yml"

// readProfile finds the target. A profile that is not there is an error only if the options ask for one.
func (f *folder) readProfile(root *settings) error {
	name := f.options.Profile
	if name == "" {
		name, _ = f.profileText(get(root.file, "profile"))
	}
	if name != "" {
		f.profile = f.profile.With("profile_name", name)
	}
	profiles, problem := f.readProfiles()
	profile := object(profiles, name)
	switch {
	case !problem.IsZero():
	case name == "":
		problem = messages.New("profile.unnamed")
	case profile == nil:
		problem = messages.New("profile.unknown", "name", name, "known", strings.Join(keysOf(profiles.Without("config")), ", "))
	case len(object(profile, "outputs")) == 0:
		problem = messages.New("profile.no_outputs", "profile", name)
	default:
		return f.chooseTarget(name, profile)
	}
	asked := f.options.Profiles != "" || f.options.Profile != "" || f.options.Target != "" && exists(f.files, profilesFile)
	if asked && f.adapter == "" {
		return diag.New(InvalidProject, problem)
	}
	f.assumeTarget(problem, "")
	return nil
}

func (f *folder) readProfiles() (scenario.Object, messages.Text) {
	content, own := cmp.Or(f.options.Profiles, f.options.HomeProfiles), f.options.Profiles == "" && exists(f.files, profilesFile)
	var problem messages.Text
	if own {
		content, problem = f.readText(profilesFile)
	} else if content == "" {
		return nil, messages.New("profile.none")
	}
	profiles, malformed := parseYAML(content)
	if !malformed.IsZero() {
		problem = withoutQuotation(content)
	}
	switch {
	case !problem.IsZero() && own:
		f.reject(profilesFile, problem)
		return nil, messages.New("profile.unreadable")
	case !problem.IsZero():
		return nil, messages.New("project.bad_file", "file", profilesFile, "problem", problem)
	case len(profiles) == 0:
		return nil, messages.New("profile.unreadable")
	}
	return profiles, messages.Text{}
}

// withoutQuotation places a fault of profiles.yml. The parser's own words might quote a password.
func withoutQuotation(content string) messages.Text {
	source := &diag.Source{Text: content}
	_, err := pyyaml.Load(source)
	if failure, ok := errors.AsType[*diag.Error](err); ok {
		line, _ := source.Position(failure.Place.Start)
		return messages.New("project.at_line", "line", line, "problem", messages.New("profile.not_yaml"))
	}
	return messages.New("project.not_mapping")
}

func (f *folder) chooseTarget(profileName string, profile scenario.Object) error {
	outputs := object(profile, "outputs")
	f.targets = keysOf(outputs)
	name, known := f.options.Target, strings.Join(f.targets, ", ")
	if name == "" {
		name, _ = f.profileText(get(profile, "target"))
	}
	if name == "" && get(profile, "target") == nil && object(outputs, "default") != nil {
		name = "default"
	}
	switch asked := f.options.Target != "" || name != "" && hasJinja(get(profile, "target")); {
	case object(outputs, name) != nil:
	case asked:
		problem := messages.New("profile.unknown_target", "profile", profileName, "name", name, "known", known)
		return diag.New(InvalidProject, diag.Suggest(problem, name, f.targets))
	case len(outputs) == 1:
		// Its owner can only be running dbt with that as the --target.
		name = outputs[0].Key
	default:
		f.assumeTarget(messages.New("profile.no_target", "profile", profileName, "known", known), f.sharedType(outputs))
		return nil
	}
	f.target.Name = name
	f.readOutput(object(outputs, name))
	return nil
}

// sharedType is the warehouse of every output, or "".
func (f *folder) sharedType(outputs scenario.Object) string {
	types := make([]string, len(outputs))
	for i, output := range outputs {
		types[i], _ = f.profileText(get(object(outputs, output.Key), "type"))
	}
	if len(slices.Compact(types)) > 1 {
		return ""
	}
	return types[0]
}

func (f *folder) assumeTarget(problem messages.Text, adapter string) {
	f.note(messages.New("profile.assumed_target", "problem", problem))
	f.setType(adapter)
}

func (f *folder) setType(adapter string) {
	if f.setAdapter(adapter); adapter == "" && f.adapter == "" {
		f.note(messages.New("profile.assumed_warehouse"))
	}
}

// readOutput renders only the settings that the adapter lists, so that a credential is never looked at.
func (f *folder) readOutput(output scenario.Object) {
	adapter, _ := f.profileText(get(output, "type"))
	f.setType(adapter)
	defaults := f.readAttributes(output)
	part := func(key string, fallback any, names ...string) string {
		value := cmp.Or(get(output, names...), fallback)
		settled, ok := f.profileText(value)
		switch {
		case !ok:
			f.note(messages.New("profile.value", "key", key))
		case value == nil && (key == "schema" || !f.warehouse().Traits().NoDatabase):
			f.note(messages.New("profile.left_out", "key", key))
		}
		return settled
	}
	database := get(defaults, "database")
	if _, hasPath := defaults.Get("path"); hasPath {
		if file, ok := f.profileText(cmp.Or(get(output, "path"), get(defaults, "path"))); ok {
			database = databaseIn(file)
		}
	}
	f.target.Database = part("database", database, "database", "project", "dbname", "catalog")
	f.target.Schema = part("schema", get(defaults, "schema"), "schema", "dataset")
	if value, listed := f.profile.Get("execution_project"); listed && value == nil && f.target.Database != "" {
		f.profile = f.profile.With("execution_project", f.target.Database)
	}
}

// readAttributes fills in the profile, and gives the adapter's defaults.
func (f *folder) readAttributes(output scenario.Object) (defaults scenario.Object) {
	read := []string{"type", "database", "project", "dbname", "catalog", "schema", "dataset"}
	for word := range strings.FieldsSeq("threads=1 " + f.warehouse().Traits().ProfileKeys) {
		spellings, written, _ := strings.Cut(word, "=")
		names := strings.Split(spellings, "|")
		parsed, _ := parseYAML("value: " + written) // Our own text.
		if defaults = defaults.With(names[0], get(parsed, "value")); slices.Contains(read, names[0]) {
			continue
		}
		value, ok := get(parsed, "value"), true
		if own := get(output, names...); own != nil {
			value, ok = f.profileValue(own)
		}
		if !ok || slices.ContainsFunc(stringsIn(value), mayHoldCredential) {
			f.unknownKeys, value = append(f.unknownKeys, names...), diag.Placeholder("target."+names[0])
		}
		for _, name := range names {
			f.profile, read = f.profile.With(name, value), append(read, name)
		}
	}
	f.unknownKeys = append(f.unknownKeys, slices.DeleteFunc(keysOf(output), func(key string) bool { return slices.Contains(read, key) })...)
	return defaults
}

// mayHoldCredential finds a URL's query or user, and a connection string's pairs.
func mayHoldCredential(text string) bool {
	return strings.ContainsAny(text, "?=") && strings.Contains(text, ":") || strings.Contains(text, "://") && strings.Contains(text, "@")
}

// profileValue renders a value of profiles.yml, which sees the environment and --vars, and not vars.yml.
func (f *folder) profileValue(value any) (any, bool) {
	f.envNamed = append(f.envNamed, envNames(stringsIn(value))...)
	return f.render(value, f.flagVars)
}

func (f *folder) profileText(value any) (string, bool) {
	rendered, ok := f.profileValue(value)
	if !ok {
		return "", false
	}
	return scalarText(rendered), true
}

func keysOf(o scenario.Object) []string {
	keys := make([]string, len(o))
	for i, member := range o {
		keys[i] = member.Key
	}
	return keys
}
