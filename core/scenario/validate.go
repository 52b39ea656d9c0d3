package scenario

import (
	"cmp"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/isotime"
	"github.com/increlab/increlab/core/messages"
)

// Validate checks what the types cannot, and the limits on size and depth. It returns nil for a sound scenario.
// Whether the adapter exists is for the generator to say.
func (s Scenario) Validate(language messages.Language) *Error {
	if p := s.check(); p != nil {
		return p.in(language)
	}
	return nil
}

func (s Scenario) check() *problem {
	if p := new(survey).visit(reflect.ValueOf(s)); p != nil {
		return p
	}
	return cmp.Or(s.checkVersion(), s.checkEnv(), s.checkInputs(), checkQuoting(s.Quoting, path{"quoting"}), checkColumns(s.Columns, path{"columns"}),
		s.Existing.check(), s.Run.check(), s.checkAnswers(), s.checkTimeline(), s.Scale.check(), s.Needs.check())
}

func (s Scenario) checkVersion() *problem {
	switch {
	case s.Version > Version:
		return invalid(path{"version"}, messages.New("scenario.newer_version", "version", s.Version, "known", Version))
	case s.Version < 0:
		return invalid(path{"version"}, messages.New("scenario.bad_version", "known", Version))
	}
	return nil
}

func (s Scenario) checkEnv() *problem {
	for _, member := range s.Env {
		switch member.Value.(type) {
		case Object, []any:
			at := path{"env", member.Key}
			return invalid(at, messages.New("scenario.env_value", "path", at.control(messages.New("scenario.variable", "name", excerpt(member.Key)))))
		}
	}
	return nil
}

func (s Scenario) checkInputs() *problem {
	for i, input := range s.Inputs {
		at := path{"inputs", i}
		alone := input.Source == "" && input.Table == "" && (input.Ref == "") != (strings.TrimSpace(input.Relation) == "")
		isSource := input.Ref == "" && input.Relation == "" && input.Source != "" && input.Table != ""
		if !alone && !isSource {
			return invalid(at, messages.New("scenario.input_identity", "path", at))
		}
		if blank := slices.IndexFunc(input.Key, func(name string) bool { return strings.TrimSpace(name) == "" }); blank >= 0 {
			return invalid(at.to("key"), messages.New("scenario.column_name", "path", at.to("key", blank)))
		}
		if p := cmp.Or(checkColumns(input.Columns, at.to("columns")), checkQuoting(input.Quoting, at.to("quoting"))); p != nil {
			return p
		}
	}
	return nil
}

func checkQuoting(quoting Object, at path) *problem {
	for _, member := range quoting {
		if _, isBool := member.Value.(bool); !isBool || !slices.Contains([]string{"database", "schema", "identifier"}, member.Key) {
			return invalid(at.to(member.Key), messages.New("scenario.quoting", "path", at))
		}
	}
	return nil
}

func checkColumns(columns []Column, at path) *problem {
	for i, column := range columns {
		if strings.TrimSpace(column.Name) == "" {
			return invalid(at.to(i, "name"), messages.New("scenario.column_name", "path", at.to(i)))
		}
	}
	return nil
}

func (e *Existing) check() *problem {
	if e == nil {
		return nil
	}
	if kinds := []string{"table", "view", "none"}; e.Kind != "" && !slices.Contains(kinds, e.Kind) {
		message := messages.New("scenario.existing_kind", "found", excerpt(e.Kind))
		return invalid(path{"existing", "kind"}, diag.Suggest(message, e.Kind, kinds))
	}
	return checkColumns(e.Columns, path{"existing", "columns"})
}

func (r Run) check() *problem {
	return cmp.Or(checkTime(r.Now, path{"run", "now"}, messages.New("form.now")),
		checkTime(r.EventTimeStart, path{"run", "event_time_start"}, messages.New("form.backfill_start")),
		checkTime(r.EventTimeEnd, path{"run", "event_time_end"}, messages.New("form.backfill_end")))
}

func (s Scenario) checkTimeline() *problem {
	for i, run := range s.Timeline {
		if p := checkTime(run.Now, path{"timeline", i, "now"}, messages.New("data.run", "run", i+1)); p != nil {
			return p
		}
	}
	return nil
}

func checkTime(text string, at path, label messages.Text) *problem {
	if _, ok := isotime.Parse(text); ok || text == "" {
		return nil
	}
	return invalid(at, messages.New("scenario.bad_time", "path", at.control(label), "found", excerpt(text)))
}

func (s Scenario) checkAnswers() *problem {
	for i, answer := range s.Answers {
		if p := checkColumns(answer.Columns, path{"answers", i, "columns"}); p != nil {
			return p
		}
		for j, row := range answer.Rows {
			if len(row) != len(answer.Columns) {
				at := path{"answers", i, "rows", j}
				return invalid(at, messages.New("scenario.row_width", "path", at, "cells", len(row), "columns", len(answer.Columns)))
			}
		}
	}
	return nil
}

// survey visits every value of a scenario. The size that it counts is a lower bound on that of the JSON.
type survey struct {
	size int
	at   path
}

func (s *survey) visit(value reflect.Value) *problem {
	switch value.Kind() {
	case reflect.Pointer:
		return s.visit(value.Elem())
	case reflect.Interface:
		if !isJSONValue(value.Interface()) {
			return invalid(s.at, messages.New("scenario.not_json_value", "path", s.at, "type", value.Elem().Type()))
		}
		return s.visit(value.Elem())
	case reflect.String:
		return s.text(value.String())
	case reflect.Struct:
		for i := range value.NumField() {
			// Most fields are not set, and reading their tags would be most of the work.
			if value.Field(i).IsZero() {
				continue
			}
			if p := s.descend(keyOf(value.Type(), i), value.Field(i)); p != nil {
				return p
			}
		}
	case reflect.Slice:
		return s.items(value)
	}
	return nil
}

func (s *survey) items(list reflect.Value) *problem {
	if len(s.at) >= maxDepth {
		return tooDeep()
	}
	if s.size += list.Len(); s.size > maxBytes {
		return tooLarge()
	}
	object, isObject := list.Interface().(Object)
	for i := range list.Len() {
		var p *problem
		if !isObject {
			p = s.descend(i, list.Index(i))
		} else if p = s.text(object[i].Key); p == nil {
			p = s.descend(object[i].Key, reflect.ValueOf(&object[i].Value).Elem())
		}
		if p != nil {
			return p
		}
	}
	return nil
}

func (s *survey) descend(step any, value reflect.Value) *problem {
	s.at = append(s.at, step)
	p := s.visit(value)
	s.at = s.at[:len(s.at)-1]
	return p
}

func (s *survey) text(text string) *problem {
	if s.size += len(text); s.size > maxBytes {
		return tooLarge()
	}
	if !utf8.ValidString(text) {
		return invalid(s.at, messages.New("scenario.text_not_utf8", "path", s.at))
	}
	return nil
}

// isJSONValue also admits Go's plain numbers, which literals and json.Unmarshal give.
func isJSONValue(value any) bool {
	switch value := value.(type) {
	case nil, bool, string, []any, Object, int, int64:
		return true
	case float64:
		return !math.IsNaN(value) && !math.IsInf(value, 0)
	case json.Number:
		return json.Valid([]byte(value)) && strings.Trim(string(value), "0123456789+-.eE") == ""
	}
	return false
}
