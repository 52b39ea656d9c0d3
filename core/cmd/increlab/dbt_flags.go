package main

import (
	"cmp"
	"errors"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

const profilesFile = "profiles.yml"

// dbtFlags are those that say how dbt is run on a project.
type dbtFlags struct {
	target, profile, profilesDir, vars, adapter string
	// withEnv are the variables whose values may be passed on.
	withEnv []string
	// given is one of the flags that were given, if any was.
	given string
}

func (f *dbtFlags) declare(flags *flag.FlagSet) {
	declare := func(name string, take func(string)) {
		flags.Func(name, "", func(value string) error {
			if value == "" && name != "vars" {
				// Most likely a shell variable that is not set. Carrying on would show another target's SQL.
				return errors.New("empty")
			}
			f.given = "--" + name
			take(value)
			return nil
		})
	}
	for name, into := range map[string]*string{
		"target": &f.target, "t": &f.target, "profile": &f.profile, "profiles-dir": &f.profilesDir, "vars": &f.vars, "adapter": &f.adapter,
	} {
		declare(name, func(value string) { *into = value })
	}
	declare("with-env", func(names string) { f.withEnv = append(f.withEnv, strings.Split(names, ",")...) })
}

// The variables that stand for dbt's flags, the first of each pair beating the second.
var (
	targetVariables      = []string{"DBT_ENGINE_TARGET", "DBT_TARGET"}
	profileVariables     = []string{"DBT_ENGINE_PROFILE", "DBT_PROFILE"}
	profilesDirVariables = []string{"DBT_ENGINE_PROFILES_DIR", "DBT_PROFILES_DIR"}
)

func firstSet(env map[string]string, names []string) string {
	return cmp.Or(env[names[0]], env[names[1]])
}

// under completes the options for one environment.
func (f *dbtFlags) under(env map[string]string, options scenario.ProjectOptions) scenario.ProjectOptions {
	options.Target, options.Profile = cmp.Or(f.target, firstSet(env, targetVariables)), cmp.Or(f.profile, firstSet(env, profileVariables))
	options.Vars, options.Adapter, options.Env = f.vars, f.adapter, env
	return options
}

// openAsAsked opens the project in root with the flags, the environment and the profiles that dbt would use.
func (call *invocation) openAsAsked(root string, open func(scenario.ProjectOptions) *core.Project) (*openedProject, *scenario.Error) {
	env, named := call.environment(root), map[string]string{}
	for _, name := range call.dbt.withEnv {
		value, isSet := env[name]
		switch named[name] = value; {
		case strings.HasPrefix(name, dbt.SecretPrefix):
			return nil, call.usageError(messages.New("command.secret_env", "name", name))
		case !isSet:
			// What follows an equals sign is a value, which is not repeated.
			name, _, _ = strings.Cut(name, "=")
			return nil, call.usageError(diag.Suggest(messages.New("command.unset_env", "name", name), name, slices.Sorted(maps.Keys(env))))
		}
	}
	profiles, failure := call.findProfiles(root, env)
	if failure != nil {
		return nil, failure
	}
	opened := &openedProject{Project: open(call.dbt.under(env, profiles)), named: call.dbt.withEnv}
	opened.withoutEnv = sync.OnceValue(func() *core.Project { return open(call.dbt.under(named, profiles)) })
	for flag, names := range map[*string][]string{&call.dbt.target: targetVariables, &call.dbt.profile: profileVariables} {
		if *flag == "" {
			opened.steering = append(opened.steering, slices.DeleteFunc(slices.Clone(names), func(name string) bool { return env[name] == "" })...)
		}
	}
	return opened, nil
}

// findProfiles reads a profiles.yml that is not the project's own.
func (call *invocation) findProfiles(root string, env map[string]string) (options scenario.ProjectOptions, failure *scenario.Error) {
	if dir := cmp.Or(call.dbt.profilesDir, firstSet(env, profilesDirVariables)); dir != "" {
		// A variable's relative path is written for dbt, which is run in the project's folder.
		if call.dbt.profilesDir == "" && !filepath.IsAbs(dir) && exists(filepath.Join(root, dir, profilesFile)) {
			dir = filepath.Join(root, dir)
		}
		file := filepath.Join(dir, profilesFile)
		if call.dbt.profilesDir == "" && call.dbt.adapter != "" && !exists(file) {
			return options, nil
		}
		options.Profiles, failure = call.readText(file)
		// An empty file is still the one that was asked for.
		options.Profiles += "\n"
		return options, failure
	}
	if home, err := os.UserHomeDir(); err == nil && !exists(filepath.Join(root, profilesFile)) {
		// Most machines that run a check have none.
		options.HomeProfiles, _ = call.readText(filepath.Join(home, ".dbt", profilesFile))
	}
	return options, nil
}
