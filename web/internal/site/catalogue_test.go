package site

import (
	"reflect"
	"testing"

	"github.com/increlab/increlab/core/messages"
)

func TestALanguagesWordsAreOnlyItsOwnThatCodeCanName(t *testing.T) {
	file := `{"whole": {"en": "a", "ja": "あ", "ja-page": "い"}, "key_one": {"en": "1", "ja": "一"}, "other": {"en": "2", "ja": "二"}}`
	all := words{}
	err := all.addNamed([]byte(file), "area.", map[string]bool{"area.whole": true, "area.key_": true, "else.other": true})
	want := words{"ja": {"area.whole": "あ", "area.key_one": "一"}, "ja-page": {"area.whole": "い"}}
	if got := all.in(messages.Japanese); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%v, %v", got, err)
	}
}
