package jinja

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/testkit"
)

// In each template, « and » mark where the error belongs.
func TestErrorsSayWhatAndWhere(t *testing.T) {
	for _, c := range [][2]string{
		{"«{% if x %}» a", "{% if %} is never closed with {% endif %}"},
		{"{% for x in y %}«{% if x %}»{% endfor %}", "{% if %} is never closed"},
		{"{% for x in y %}«{% endif» %}", "Expected {% endfor %}, but found {% endif %}"},
		{"«{% set x %}» = 1", "{% set %} is never closed"},
		{"«{% endif» %}", "outside the block"},
		{"{% if x %}«{% endfi» %}", "Did you mean endif?"},
		{"{% if x %}{% else «if» y %}{% endif %}", "elif"},
		{"«{{» ref('a')", "{{ is never closed with }}"},
		{"«{{» ref('a') }\nfrom {{ this }}", "{{ is never closed"},
		{"«{{» config(a=1)\nselect {{ x }} from t", "{{ is never closed"},
		{"«{%» if x\nselect {% endif %}", "{% is never closed"},
		{"{% if x «}»}{% endif %}", "Expected %}, but found }}"},
		{"«{#» note", "{# is never closed"},
		{"«{% raw %}» a", "{% endraw %}"},
		{"{{ ref«(»'a' }}", "( is never closed with )"},
		{"{% set x = «[»1, 2 %} a", "[ is never closed with ]"},
		{"{{ ref(«'»a) }}", "string that starts with this ' is never closed"},
		{"{{ ref(«'»a) }} where b = 'c'", "string that starts with this '"},
		{"{{ config(schema=«{{» target.name }}) }}", "cannot go inside another"},
		{"{% if «{{» x }} %}{% endif %}", "cannot go inside another"},
		{"{{ config(a='x', «--» one row an order\n b=1) }}", "not a comment"},
		{"{{ config(a='x' «--» 注文ごとに 1 行\n) }}", "not a comment"},
		{"{% set days = 3 «--» the look back\n%}", "not a comment"},
		{"{{ 1 --1 }} -- a comment\n{{ config(a='x' «b»=1) }}", "A comma or ) is missing before b"},
		{"{{ config(a='x' «b»='{{ this }}') }}", "A comma or ) is missing before b"},
		{"{{ config(a«:» 1) }}", "Expected =, but found :"},
		{"{{ f(1«，»2) }}", "missing before ，"},
		{"{{ f(a=1, «2») }}", "out of order"},
		{"{{ f(a=1, «a»=2) }}", "a is given twice"},
		{"{{ «}}»", "Expected a value, but found }}"},
		{"{{ x. «}}»", "Expected a name"},
		{"{% set x «==» 1 %}", "Expected =, but found =="},
		{"{{ «007» }}", "not a valid number"},
		{"«{% break %}»", "only inside a for loop"},
		{"«{% include 'a' %}»", "Use a macro"},
		{"{{ «is_incremntal()» }}", "is_incremntal is undefined. Did you mean is_incremental?"},
		{"{{ 1 + «nope.a» }}", "nope is undefined"},
		{"{{ 'a' | «uper» }}", "Did you mean upper?"},
		{"{{ 'a' is not «strng» }}", "Did you mean string?"},
		{"{{ «[].apend(1)» }}", "This list has no apend. Did you mean append?"},
		{"{{ «{'name': {}}.nmae.x» }}", "Did you mean name?"},
		{"{{ «[1][3].x» }}", "no such item: 3"},
		{"{{ [1] | join(«atribute='a'») }}", "Did you mean attribute?"},
		{"{{ {}.get('a', «default=1») }}", "by position"},
		{"{{ [«'day ' + 1»] }}", "+ does not work between str and int"},
		{"{% for x in «1» %}{% endfor %}", "cannot be looped over"},
		{"{% set «a, b» = [1] %}", "Expected 2 values, but got 1"},
		{"{{ «return(1)» }}", "only inside a macro"},
	} {
		for _, lead := range []string{"", "-- 日本語の説明\r\n売上 "} {
			marked := lead + c[0]
			text := strings.NewReplacer("«", "", "»", "").Replace(marked)
			thread := &Thread{Globals: testGlobals, GlobalNames: func() []string { return []string{"is_incremental"} }}
			_, err := renderWith(thread, text)
			e := faultOf(t, err)
			got := text[:e.Place.Start] + "«" + textAt(e.Place) + "»" + text[e.Place.End:]
			if got != marked || e.Code != diag.TemplateError || !strings.Contains(e.Error(), c[1]) {
				t.Errorf("got %s: %v\nwant %s: %s", got, e, marked, c[1])
			}
		}
	}
}

func TestEveryMessageIsInTheCatalogue(t *testing.T) {
	files, _ := filepath.Glob("*.go")
	for _, file := range files {
		code := testkit.Must(os.ReadFile(file))(t)
		for _, rest := range strings.Split(string(code), `messages.New("`)[1:] {
			if key, _, _ := strings.Cut(rest, `"`); file != "errors_test.go" && messages.New(key).String() == key {
				t.Errorf("%s: %s is missing", file, key)
			}
		}
	}
}
