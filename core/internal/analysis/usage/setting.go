package usage

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/naming"
	"github.com/increlab/increlab/core/internal/sql/typed"
)

// Setting is how the SQL uses a var that has no value, or a macro that is not defined.
type Setting struct {
	Name string
	// Quoted says that it is spelled into a string or a table's name.
	Quoted bool
	// Printed says that it is in the SQL at all, and Selected that it is in a named column.
	Printed, Selected bool
	// Interval says that it follows INTERVAL, and LacksUnit that no unit follows it.
	Interval, LacksUnit bool
	// Floor, Ceiling and Equal say how a filter compares rows with it, and OnFirstRun that a full refresh does so too.
	Floor, Ceiling, Equal, OnFirstRun bool
	// Picks says that a filter keeps the rows that equal it, where Equal may also drop them.
	Picks bool

	column *Column
	// unread says that some clauses could not be read.
	unread bool
	// ofTime says that its name, or what it is passed, names a time.
	ofTime bool
	// included are the values that may equal it, where it is a ceiling.
	included []value
}

// Kind is Unknown where neither its use nor its name says anything.
func (s *Setting) Kind() typed.Kind { return s.column.evidentKind() }

// Filters reports whether a filter compares rows with it.
func (s *Setting) Filters() bool { return s.Floor || s.Ceiling || s.Equal }

// Divides reports whether it is a time by which the table is partitioned or grouped.
func (s *Setting) Divides() bool { return s.column.event || s.column.grouped && s.ofTime }

// Decides reports whether its value may bear on which rows are selected, or on where they go.
func (s *Setting) Decides() bool {
	c := s.column
	return s.unread || s.Filters() || s.Divides() || c.bounded || c.Null || len(c.Wanted)+len(c.Unwanted)+len(c.Above)+len(c.Below) > 0
}

// IncludesItsDay reports whether, as a ceiling, it lets all the rows of its own day pass.
func (s *Setting) IncludesItsDay() bool {
	return slices.ContainsFunc(s.included, func(v value) bool {
		return v.dataType == typed.Date || len(v.same) > 0 && v.same[0].Kind() == typed.Date
	})
}

// Setting finds what is known of a var, which may be no more than its name.
func (u *Usage) Setting(name string) *Setting {
	at := slices.IndexFunc(u.settings, func(s *Setting) bool { return s.Name == name })
	if at >= 0 {
		return u.settings[at]
	}
	s := &Setting{Name: name, Printed: strings.Contains(u.text, diag.PlaceholderStart+name), column: &Column{Name: name}, unread: u.partial}
	for _, found := range afterInterval().FindAllStringSubmatch(u.text, -1) {
		if strings.TrimSuffix(found[1], "()") == name {
			s.Interval, s.LacksUnit = true, found[2] == ")"
		}
	}
	for _, found := range placeholder().FindAllString(u.text, -1) {
		if strings.HasPrefix(found, diag.PlaceholderStart+name) {
			words := strings.FieldsFunc(found, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' })
			s.ofTime = s.ofTime || slices.ContainsFunc(words, naming.IsTime)
		}
	}
	u.settings = append(u.settings, s)
	return s
}

// afterInterval goes by the text, as the parser cannot tell how much of an interval a placeholder stands for.
var afterInterval = lazy.Regexp(`(?i)\binterval\s+-?` + diag.PlaceholderStart + `([^?]*)` + regexp.QuoteMeta(diag.PlaceholderEnd) + `\s*(\)?)`)

const (
	// maskStart is in no name of a real column.
	maskStart = "__increlab_mask_"
	// starMask stands for all the columns of an input, as dbt_utils.star spells them.
	starMask = maskStart + "star_"
)

var placeholder = lazy.Regexp(diag.PlaceholderStart + `[^‹›]*` + regexp.QuoteMeta(diag.PlaceholderEnd))

func mask(index int) string { return maskStart + strconv.Itoa(index) + "_" }

func isMasked(text string) bool {
	return strings.Contains(text, maskStart) || diag.HasPlaceholder(text)
}

// masked makes a name of each placeholder, so that the clauses around it can be parsed.
func (u *Usage) masked(text string) string {
	text = afterInterval().ReplaceAllStringFunc(text, func(interval string) string {
		if count, lacksUnit := strings.CutSuffix(interval, ")"); lacksUnit {
			return count + " day)"
		}
		return interval
	})
	// A macro's placeholder may hold those of its arguments.
	for placeholder().MatchString(text) {
		text = placeholder().ReplaceAllStringFunc(text, func(found string) string {
			at := slices.IndexFunc(u.Missing, func(m dbt.Missing) bool {
				return found == diag.Placeholder(m.Name) || strings.HasPrefix(found, diag.PlaceholderStart+m.Name+"(")
			})
			if slices.ContainsFunc(u.Missing, func(m dbt.Missing) bool { return found == m.StarPlaceholder() }) {
				return starMask
			} else if at < 0 {
				return maskStart
			}
			return mask(at)
		})
	}
	return text
}

// setting is the value of a text that is one mask.
func (u *Usage) setting(text string) value {
	for i, missing := range u.Missing {
		if text == mask(i) {
			return valueOf(u.Setting(missing.Name).column)
		}
	}
	return value{}
}

// spelledInto is the value of a string, or a table's name, that has masks in it.
func (u *Usage) spelledInto(text string) value {
	for i, missing := range u.Missing {
		if strings.Contains(text, mask(i)) {
			u.Setting(missing.Name).Quoted = true
		}
	}
	return u.setting(text)
}

func (u *Usage) selected(v value) {
	for _, s := range u.settings {
		s.Selected = s.Selected || slices.Contains(v.from, s.column)
	}
}

// bound notes the settings by which a filter bounds a value.
func (u *Usage) bound(bounded value, op string, by value) {
	for _, s := range u.settings {
		if !slices.Contains(by.from, s.column) {
			continue
		}
		s.Floor, s.Ceiling, s.Equal, s.OnFirstRun = s.Floor || op[0] == '>', s.Ceiling || op[0] == '<', s.Equal || !strings.ContainsAny(op, "<>"), s.OnFirstRun || u.firstRun
		s.Picks = s.Picks || op == "="
		if op == "<=" {
			s.included = append(s.included, bounded)
		}
	}
}
