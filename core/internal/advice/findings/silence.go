package findings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/template/jinja"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/internal/template/pyyaml"
	"github.com/increlab/increlab/core/messages"
)

const marker = "increlab:"

// silenced reports whether a comment anywhere in the model or its YAML says "increlab: ignore CODE".
func (u *User) silenced(code string) bool {
	if u.ignored == nil {
		u.ignored = map[string]bool{}
		for _, named := range ignoredBy(append(modelComments(u.Scenario.Model, u.Model.Traits.Dialect), yamlDirectives(u.Scenario.Config)...)) {
			u.ignored[named] = true
		}
	}
	return u.ignored[code]
}

// IgnoredInYAML lists the codes that a YAML file's comments silence, whether or not any finding has them.
func IgnoredInYAML(text string) []string { return ignoredBy(yamlDirectives(text)) }

// YAMLIgnoring is whole lines of YAML, with a comment after them that silences the codes.
func YAMLIgnoring(text string, codes []string) string {
	if len(codes) == 0 {
		return text
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return text + "# " + marker + " ignore " + strings.Join(codes, ", ") + "\n"
}

// Title words a code, and is zero for one that no finding has.
func Title(code string) messages.Text {
	key := "findingtitle." + code
	if title := messages.New(key); title.String() != key {
		return title
	}
	return messages.Text{}
}

func ignoredBy(comments []string) (codes []string) {
	for _, comment := range comments {
		for _, directive := range strings.Split(comment, marker)[1:] {
			codes = appendIgnored(codes, directive)
		}
	}
	return codes
}

// appendIgnored reads what follows the marker. The first code without a comma after it is the last, so a reason may follow.
func appendIgnored(codes []string, directive string) []string {
	directive, _, _ = strings.Cut(directive, "\n")
	list, found := strings.CutPrefix(strings.TrimLeft(directive, " \t"), "ignore")
	if !found || list == strings.TrimLeft(list, " \t") {
		return codes
	}
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		rest := strings.TrimLeftFunc(item, isWordPart)
		if code := item[:len(item)-len(rest)]; code != "" && !slices.Contains(codes, code) {
			codes = append(codes, code)
		}
		if rest != "" {
			break
		}
	}
	return codes
}

// modelComments lists the Jinja comments, and the SQL comments of every branch, rendered or not.
func modelComments(model string, dialect syntax.Dialect) (comments []string) {
	if !strings.Contains(model, marker) {
		return nil
	}
	for piece := range lex.Pieces(model) {
		if piece.Kind == lex.Comment {
			comments = append(comments, model[piece.Start:piece.End])
		}
	}
	for _, comment := range syntax.Comments(withoutTags(model), dialect) {
		comments = append(comments, comment.Text)
	}
	return comments
}

// yamlDirectives lists the directives in comments. It numbers them all, and YAML keeps those that are in strings.
func yamlDirectives(config string) (directives []string) {
	parts := strings.Split(config, marker)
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
			directives = append(directives, marker+part)
		}
	}
	return directives
}
