package core_test

import (
	"reflect"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/scenario"
)

func TestAProjectSaysWhereItRunsAndGivesAModelOnlyWhatItReads(t *testing.T) {
	files := fstest.MapFS{
		"dbt_project.yml": {Data: []byte("name: mill\nprofile: mill")},
		"models/m.sql":    {Data: []byte("select '{{ target.role }}', '{{ env_var('TEAM') }}' as HOME")},
	}
	if listing := core.OpenProject(files, ".", nil).List(core.Options{}); listing.Adapter != "" || listing.Error != nil {
		t.Errorf("with no profile, the warehouse is not known: %+v", listing)
	}
	project := core.OpenProject(files, ".", nil, scenario.ProjectOptions{
		Target:   "live",
		Profiles: "mill: {target: dev, outputs: {dev: {type: duckdb}, live: {type: snowflake, role: miller, user: me, password: x}}}",
		Env:      map[string]string{"TEAM": "north", "HOME": "/"},
	})
	if listing := project.List(core.Options{}); listing.Adapter != "snowflake" || listing.Target != "live" || !slices.Equal(listing.Targets, []string{"dev", "live"}) {
		t.Errorf("got %+v", listing)
	}
	s := project.Import("m", core.Options{}).Scenario
	if want := (scenario.Object{{Key: "role", Value: "miller"}, {Key: "TEAM", Value: "north"}}); !reflect.DeepEqual(slices.Concat(s.Profile, s.Env), want) {
		t.Errorf("got %v and %v", s.Profile, s.Env)
	}
}
