package findings

import (
	"strings"

	"github.com/increlab/increlab/core/internal/dbt/codes"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/template/lex"
)

// silenced reports whether a comment anywhere in the model or its YAML says "increlab: ignore CODE".
func (u *User) silenced(code string) bool {
	if u.ignored == nil {
		u.ignored = map[string]bool{}
		for _, named := range append(codes.IgnoredBy(modelComments(u.Scenario.Model, u.Model.Traits.Dialect)), codes.IgnoredInYAML(u.Scenario.Config)...) {
			u.ignored[named] = true
		}
	}
	return u.ignored[code]
}

// modelComments lists the Jinja comments, and the SQL comments of every branch, rendered or not.
func modelComments(model string, dialect syntax.Dialect) (comments []string) {
	if !strings.Contains(model, codes.Marker) {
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
