// Package codes knows the findings by their codes alone: their titles, and the comments in a dbt project that silence them.
package codes

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/pyyaml"
	"github.com/increlab/increlab/core/messages"
)

// Marker begins a directive in a comment.
const Marker = "increlab:"

// IgnoredInYAML lists the codes that a YAML file's comments silence, whether or not any finding has them.
func IgnoredInYAML(text string) []string { return IgnoredBy(yamlDirectives(text)) }

// YAMLIgnoring is whole lines of YAML, with a comment after them that silences the codes.
func YAMLIgnoring(text string, codes []string) string {
	if len(codes) == 0 {
		return text
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text + "# " + Marker + " ignore " + strings.Join(codes, ", ") + "\n"
}

// Title words a code, and is zero for one that no finding has.
func Title(code string) messages.Text {
	key := "findingtitle." + code
	if title := messages.New(key); title.String() != key {
		return title
	}
	return messages.Text{}
}

// IgnoredBy lists the codes that comments silence.
func IgnoredBy(comments []string) (codes []string) {
	for _, comment := range comments {
		for _, directive := range strings.Split(comment, Marker)[1:] {
			codes = appendIgnored(codes, directive)
		}
	}
	return codes
}

// appendIgnored reads what follows Marker. The first code without a comma after it is the last, so a reason may follow.
func appendIgnored(codes []string, directive string) []string {
	directive, _, _ = strings.Cut(directive, "\n")
	list, found := strings.CutPrefix(strings.TrimLeft(directive, " \t"), "ignore")
	if !found || list == strings.TrimLeft(list, " \t") {
		return codes
	}
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		rest := strings.TrimLeftFunc(item, func(r rune) bool {
			return r <= unicode.MaxASCII && (r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r))
		})
		if code := item[:len(item)-len(rest)]; code != "" && !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
		if rest != "" {
			break
		}
	}
	return codes
}

// yamlDirectives lists the directives in comments. It numbers them all, and YAML keeps those that are in strings.
func yamlDirectives(config string) (directives []string) {
	parts := strings.Split(config, Marker)
	if len(parts) == 1 {
		return nil
	}
	var numbered strings.Builder
	for i, part := range parts[:len(parts)-1] {
		fmt.Fprintf(&numbered, "%sincrelab_%d_:", part, i+1)
	}
	document, err := pyyaml.LoadFragment(&diag.Source{Text: numbered.String() + parts[len(parts)-1]})
	if err != nil {
		return nil
	}
	kept, err := jinja.Repr(new(jinja.Thread), document.Value)
	inString := map[string]bool{}
	for _, after := range strings.Split(kept, "increlab_")[1:] {
		number, _, _ := strings.Cut(after, "_")
		inString[number] = true
	}
	for i, part := range parts[1:] {
		if err == nil && !inString[fmt.Sprint(i+1)] {
			directives = append(directives, Marker+part)
		}
	}
	return directives
}
