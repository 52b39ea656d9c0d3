package findings

import (
	"bytes"
	"iter"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/scenario"
)

// source is the user's "model" or "config".
func (u *User) source(name string) *diag.Source { return edit.Source(u.Scenario, name) }

// editable picks the first place that is in a text with an editor.
func editable(places ...diag.Place) diag.Place {
	for _, place := range places {
		if place.Source != nil && place.Source.Name != "" {
			return place
		}
	}
	return diag.Place{}
}

// editsUpstream is true of an edit to an ephemeral model, which others may read too, and in which "this" and is_incremental() mean something else.
func editsUpstream(e edit.Edit) bool {
	_, isUpstream := scenario.RefOfFile(e.Place.Source.Name)
	return isUpstream
}

func textAt(place diag.Place) string {
	if place.Source == nil {
		return ""
	}
	return place.Source.Text[place.Start:place.End]
}

func (s *Subject) keyPlace(key string) diag.Place { return keyPlace(s.Model.Config, key) }

// keyPlace is where a config key was written. In config({…}) dbt knows only the call, so it narrows that to the key.
func keyPlace(config *dbt.Config, key string) diag.Place {
	place := editable(config.Place(key))
	if text := textAt(place); strings.HasPrefix(text, "config") || strings.HasPrefix(text, "**") {
		tokens := lex.Code("{{" + text)
		for i, t := range tokens {
			if t.Unquoted() == key && !tokens.Is(i-1, ":") && !tokens.Is(i-1, "=") {
				place.Start += t.Start - len("{{") + strings.Index(t.Text, key)
				place.End = place.Start + len(key)
				break
			}
		}
	}
	return place
}

// modelPlace stands in for a cause that has no place: the strategy, the materialization, or else the model's first line.
func (s *Subject) modelPlace() diag.Place {
	source := s.User.source("model")
	rest := strings.TrimLeft(source.Text, "\ufeff \t\r\n")
	line, _, _ := strings.Cut(rest, "\n")
	start, config := len(source.Text)-len(rest), s.User.Model.Config
	return editable(keyPlace(config, "incremental_strategy"), keyPlace(config, "materialized"),
		diag.Place{Source: source, Start: start, End: start + len(strings.TrimSpace(line))})
}

// inputPlace is the first input that the model names in quotes.
func (s *Subject) inputPlace() diag.Place {
	source := s.User.source("model")
	for _, input := range s.Model.Direct() {
		name := input.Ref + input.Table
		for tag := range lex.Pieces(source.Text) {
			for _, t := range tag.Tokens {
				if t.Kind == lex.String && t.Unquoted() == name && name != "" {
					return diag.Place{Source: source, Start: t.Start + 1, End: t.Start + 1 + len(name)}
				}
			}
		}
	}
	return diag.Place{}
}

// wordPlace is the last place where the model has a word, which for a column is most likely its final SELECT.
func (u *User) wordPlace(word string) (place diag.Place) {
	source := u.source("model")
	for at := range words(source.Text, word) {
		place = diag.Place{Source: source, Start: at, End: at + len(word)}
	}
	return place
}

// withoutTags is the SQL of every branch of a template, each at its own offset.
func withoutTags(template string) string {
	sql := bytes.Repeat([]byte{' '}, len(template))
	for piece := range lex.Pieces(template) {
		if piece.Kind == lex.Text || piece.Kind == lex.Raw {
			copy(sql[piece.Start:], template[piece.Start:piece.End])
		}
	}
	return string(sql)
}

// words yields the offsets at which a text has a whole word.
func words(text, word string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; word != ""; {
			at := strings.Index(text[from:], word)
			if at < 0 {
				return
			}
			at, from = from+at, from+at+len(word)
			if (at == 0 || !isWordPart(rune(text[at-1]))) && (from == len(text) || !isWordPart(rune(text[from]))) && !yield(at) {
				return
			}
		}
	}
}

func isWordPart(c rune) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
