package draft

import (
	"cmp"
	"testing"
)

func TestBlocksAreSettledAsOnAFirstRun(t *testing.T) {
	for text, want := range map[string]string{
		"a {% if is_incremental() %}b{% endif %} c":                                        "a c",
		"a\r\n\r\n  {%- if is_incremental() -%}\r\n b\r\n{% endif %}\r\n\r\nc":             "a\r\n\r\nc",
		"a\n\n{% if is_incremental() %}\nb\n{% endif %}\n":                                 "a\n",
		"a\n{% if is_incremental() %}\nb\n{% else %}\nc -- kept\n{% endif %}\nd":           "a\nc -- kept\nd",
		"a {% if not is_incremental() %}b{% else %}c{% endif %}":                           "a b",
		"a {% if x and (is_incremental()) %}{% if y %}b{% else %}c{% endif %}{% endif %}":  "a",
		"{% if is_incremental() %}{% for x in y %}b{% else %}c{% endfor %}{% endif %}d":    "d",
		"{% if is_incremental() %}a{% elif dev %}b{% endif %}":                             "{% if dev %}b{% endif %}",
		"{% if is_incremental() and x or y %}a{% endif %}":                                 "",
		"{% if is_incremental() %}{{ config(tags='a') }}{% endif %}":                       "",
		"{# {% if is_incremental() %}a{% endif %} #}{% if is_incremental() %} never ended": "",
	} {
		if got := asFirstRun(text); got != cmp.Or(want, text) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}
