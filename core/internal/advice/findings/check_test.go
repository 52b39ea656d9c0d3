package findings_test

import (
	"strings"
	"testing"

	"github.com/increlab/increlab/core"
	"github.com/increlab/increlab/core/worker/workertest"
)

func TestSilencing(t *testing.T) {
	const (
		config, at, fixed = overwriting + ", unique_key='id'", "unique_key='id'", overwriting + ")"
		directive         = "increlab: ignore key_ignored"
	)
	heeded := func(name, body, with string) ruleCase {
		return ruleCase{name: name, config: config, body: plainBody + body, with: with}
	}
	unheeded := func(name, body, with string) ruleCase {
		return ruleCase{name: name, config: config, body: plainBody + body, with: with, at: at, fixed: fixed, note: true}
	}
	testRule(t, "key_ignored", []ruleCase{
		heeded("line comment", " -- "+directive, ""),
		heeded("hash", "\n#increlab:ignore   key_ignored\r\n", ""),
		heeded("block comment", "/* it's fine\n"+directive+"*/", ""),
		heeded("Jinja comment", "{#- "+directive+" -#}", ""),
		heeded("among others", " -- increlab: ignore watermark_null ,key_ignored because rows never move", ""),
		heeded("branch not taken", "{% if false %} -- "+directive+"\n{% endif %}", ""),
		heeded("after a quote in Jinja", ` {% set a = {"x": {"y": "it's %}"}} %} -- `+directive, ""),
		heeded("YAML", "", `"config": "tags: ['a'] # `+directive+`"`),
		heeded("YAML with nothing else", "", `"config": "# `+directive+`"`),
		unheeded("another code", " -- increlab: ignore key_ignored_too, key", ""),
		unheeded("in the reason", " -- increlab: ignore watermark_null but mind this, key_ignored", ""),
		unheeded("on the next line", " -- increlab: ignore\n-- key_ignored", ""),
		unheeded("SQL string", " where status = '-- "+directive+"'", ""),
		unheeded("long SQL string", " where status = '''\n-- "+directive+"\n'''", ""),
		unheeded("Jinja string", "{% set a = '{# "+directive+" #} -- "+directive+"' %}", ""),
		unheeded("raw string", " where status = {% raw %}'{# "+directive+" #}'{% endraw %}", ""),
		unheeded("YAML string", "", `"config": "tags: 'a # `+directive+`'"`),
		unheeded("YAML block", "", `"config": "sql_header: |\n  # `+directive+`\n"`),
		unheeded("macros", "", `"macros": "-- `+directive+`"`),
	})
}

func TestCheckError(t *testing.T) {
	const unpartitioned = "incremental_strategy='insert_overwrite'"
	for _, c := range []ruleCase{
		{name: "told by a finding", config: unpartitioned},
		{name: "told by a silenced finding", config: unpartitioned, body: plainBody + " -- increlab: ignore fails_on_second_run", says: "missing_partition_by"},
		{name: "refused name", config: "incremental_strategy='append'", says: "invalid_strategy"},
		{name: "broken Jinja", body: "{% if %}", says: "template_error"},
		{name: "unknown macro, var and columns", config: copying, body: "select *, {{ m(var('v')) }} from {{ ref('a') }}"},
	} {
		checked, code := core.Check(c.scenario(t), core.Options{}), ""
		if checked.Error != nil {
			code = checked.Error.Code
		}
		if code != c.says || checked.Findings == nil {
			t.Errorf("%s: got %+v and the error %q, want %q", c.name, checked.Findings, code, c.says)
		}
	}
}

func TestCheckAlwaysAnswersWithAList(t *testing.T) {
	for _, input := range []string{`{"model": "select 1"}`, `{"model": "{{"}`, `{"modle": ""}`, `[`} {
		if got := string(workertest.Respond("check", []byte(input))); !strings.HasPrefix(got, `{"findings":[]`) {
			t.Errorf("%s gives %s", input, got)
		}
	}
}

func TestTheUnguardedMentionIsUnderlined(t *testing.T) {
	s := ruleCase{config: overwriting, body: "{# " + variable + " #}\n" + fromNewer + "\n-- " + variable + "\n{# " + variable + " #}"}.scenario(t)
	if found := withCode(core.Check(s, core.Options{}).Findings, "max_partition_first_run"); len(found) != 1 || found[0].Line != 5 || found[0].Column != 4 {
		t.Errorf("got %+v", found)
	}
}

func TestOtherPanesDoNotOfferToRemoveWhatTheModelNeeds(t *testing.T) {
	ignoring := ""
	for _, pane := range core.Compare(ruleCase{config: "unique_key='id'"}.scenario(t), core.Options{}).Panes {
		for _, found := range withCode(pane.Findings, "key_ignored") {
			if ignoring += " " + pane.ID; found.Fix != nil || found.Line != 1 {
				t.Errorf("%s has %+v", pane.ID, found)
			}
		}
	}
	if want := " insert_overwrite insert_overwrite_static insert_overwrite_copy microbatch"; ignoring != want {
		t.Errorf("the key is ignored by%s, want%s", ignoring, want)
	}
}
