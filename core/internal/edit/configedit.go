package edit

import (
	"maps"
	"reflect"
	"slices"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/python"
	"github.com/increlab/increlab/core/internal/warehouse"
	"github.com/increlab/increlab/core/scenario"
)

// mostPlaces bounds the calls and the YAML entries that are tried for a key, as each try parses the model.
const mostPlaces = 12

// Set gives each key its value, where the key is set now or else in the model's config(). Nil unsets a key.
// A key that no edit can set goes into the override, and the others leave it.
// The error is dbt's refusal of the wanted config, or says what to write where the user's Jinja is in the way.
func Set(s scenario.Scenario, wanted scenario.Object) (Result, error) {
	return setKeys(s, wanted, true)
}

// SetInCalls is Set, but leaves the YAML as it is, and beats it from the model's config().
func SetInCalls(s scenario.Scenario, wanted scenario.Object) (Result, error) {
	return setKeys(s, wanted, false)
}

func setKeys(s scenario.Scenario, wanted scenario.Object, inYAMLToo bool) (Result, error) {
	// Keys move from the override into the text one by one, so that no step has half a strategy.
	r := Result{Scenario: s}
	for _, member := range wanted {
		r.Scenario.Override = r.Scenario.Override.With(member.Key, member.Value)
	}
	target, err := inForce(r.Scenario)
	if err != nil {
		return Result{}, err
	}
	texts := Read(s, nil)
	for _, member := range wanted {
		if texts.Replaces(member.Key, member.Value) {
			return Result{}, diag.New(diag.Unsupported, texts.Advice([]string{member.Key}, wanted))
		}
		released := r
		if released.Scenario.Override = r.Scenario.Override.Without(member.Key); len(released.Scenario.Override) == 0 {
			released.Scenario.Override = nil
		}
		for _, attempt := range attempts(released, texts.change(member.Key, member.Value)) {
			if !inYAMLToo && attempt.Scenario.Config != s.Config {
				continue
			}
			if got, err := inForce(attempt.Scenario); err == nil && same(got, target) {
				r = attempt
				break
			}
		}
	}
	return r, nil
}

// change is one key's new value, and the one that the texts give it now, if that is known.
type change struct {
	key        string
	value, old any
	// from is where the texts set it.
	from diag.Place
}

// setIn reports whether the key's present value comes from one of the user's files.
func (c change) setIn(file string) bool { return c.from.Source != nil && c.from.Source.Name == file }

// fits reports whether this changes a mapping, and writes over none of the entries that Jinja computes.
func (c change) fits(computes func(key string) bool) bool {
	parts, ok := c.parts()
	return ok && !slices.ContainsFunc(parts, func(part change) bool { return part.value != nil && computes(part.key) })
}

// parts splits a change of one mapping to another into those of its entries, so that the others keep their spelling.
func (c change) parts() (parts []change, ok bool) {
	old, wasMapping := c.old.(scenario.Object)
	next, isMapping := c.value.(scenario.Object)
	for _, member := range next {
		if before, _ := old.Get(member.Key); !reflect.DeepEqual(before, member.Value) {
			parts = append(parts, change{key: member.Key, value: member.Value})
		}
	}
	for _, member := range old {
		if _, kept := next.Get(member.Key); !kept {
			parts = append(parts, change{key: member.Key})
		}
	}
	return parts, wasMapping && isMapping
}

// attempts lists the ways to make a change, the least intrusive first.
func attempts(r Result, c change) []Result {
	tries, cleared := []Result{r}, r
	calls := configCalls(r.Scenario.Model)
	calls = calls[max(0, len(calls)-mostPlaces):]
	for _, call := range slices.Backward(calls) {
		if _, found := call.find(c.key); found {
			tries = append(tries, inCall(r, call, c)...)
			cleared = cleared.with(call.edit(c.key, nil))
		}
	}
	for _, entry := range yamlEntries(r.Scenario.Config, c.key) {
		if c.value == nil {
			// A key that leaves config() must leave the YAML too, whose value it was hiding.
			tries = append(tries, cleared.with(entry.edit(nil)))
		} else {
			tries = append(tries, inYAML(r, entry, c)...)
		}
	}
	if c.value == nil {
		tries = slices.Insert(tries, 1, cleared)
	}
	// A later call wins, so a key that goes first hides nothing that a macro or **more sets, today or otherwise.
	for _, call := range calls {
		if call.hidesKeys() || call.computes(c.key) || c.setIn("macros") {
			break
		}
		if !call.conditional {
			tries = append(tries, r.with(call.put(c.key, c.value)))
		}
	}
	return append(tries, r.with(newCall(r.Scenario.Model, c.key, c.value)))
}

func inForce(s scenario.Scenario) (*dbt.Config, error) {
	s.Placeholders = true
	adapter, err := warehouse.Find(s.Adapter)
	if err != nil {
		return nil, err
	}
	project, err := dbt.Load(s, new(analysis.Cache))
	if err != nil {
		return nil, err
	}
	model, err := project.Parse(s, adapter)
	if err != nil {
		return nil, err
	}
	return model.Config, nil
}

// same compares with dbt's defaults filled in, as a key set to none may or may not mean one that is absent.
func same(a, b *dbt.Config) bool {
	_, keys := a.Object()
	_, more := b.Object()
	maps.Copy(keys, more)
	for key := range keys {
		if !reflect.DeepEqual(python.ToJSON(a.Setting(key).Value), python.ToJSON(b.Setting(key).Value)) {
			return false
		}
	}
	return true
}
