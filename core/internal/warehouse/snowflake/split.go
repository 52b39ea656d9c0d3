package snowflake

import (
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// connectorDialect is how the connector reads quotes and comments.
var connectorDialect = syntax.Dialect{Features: syntax.PostgresSyntax | syntax.StandardQuotes | syntax.BackslashStrings |
	syntax.BackslashNames | syntax.SlashComments | syntax.NoPlaceholders}

// ignorable is what dbt-snowflake takes out of a statement before it asks whether anything is left to send.
// It knows neither // nor a comment of several lines.
var ignorable = lazy.Regexp(`".*?"|'.*?'|/\*.*?\*/|--.*`)

// splitAsConnector is the Splitter of the Snowflake connector 4.7.2, which cuts at semicolons and round commands.
func splitAsConnector(sql string, start int) (text string, end int) {
	if isCommand(sql, start) {
		end = sqltext.Past(sql, start, "\n")
		return strings.TrimSuffix(strings.TrimRight(sql[start:end], " \t\r\n\f\v"), ";"), end
	}
	end = statementEnd(sql, start)
	text = strings.TrimSpace(sql[start:end])
	if text == "" || strings.ContainsAny(text[:1], `"'/-`) && strings.TrimSpace(ignorable().ReplaceAllString(text, "")) == "" {
		return "", end
	}
	return sql[start:end], end
}

// isCommand reports a line that starts with "!". That does not hold for a script's first, which dbt indents.
func isCommand(sql string, at int) bool {
	return at > 0 && at < len(sql) && sql[at] == '!' && sql[at-1] == '\n'
}

func statementEnd(sql string, start int) int {
	tokens := syntax.Tokenize(sql, connectorDialect)
	// quoteEnd is where the last quote or comment ended. A path may start there, as after a space.
	quoteEnd := start
	for tokens.Seek(start); ; {
		t := tokens.Next()
		switch rest := sql[t.Start:]; {
		case t.Kind == syntax.EndToken, isCommand(sql, t.Start):
			return t.Start
		case strings.HasPrefix(rest, ";>"):
			return sqltext.WithComment(sql, t.End+1)
		case t.Text == ";":
			return sqltext.WithComment(sql, t.End)
		case strings.HasPrefix(rest, "$$"):
			quoteEnd = sqltext.Past(sql, t.Start+len("$$"), "$$")
			tokens.Seek(quoteEnd)
		case t.Kind == syntax.CommentToken && rest[1] != '*':
			tokens.Seek(sqltext.Past(sql, t.End, "\n"))
		case t.Kind == syntax.CommentToken, t.Kind == syntax.StringToken, t.Kind == syntax.QuotedNameToken:
			quoteEnd = t.End
		case strings.HasPrefix(rest, "file://") && (t.Start == quoteEnd || strings.ContainsAny(sql[t.Start-1:t.Start], " \t\n")):
			tokens.Seek(t.Start + pathLength(rest))
		}
	}
}

// pathLength measures a file:// path, inside which no comment opens.
func pathLength(rest string) int {
	for i := range len(rest) {
		if strings.IndexByte(" \t\n;'\"", rest[i]) >= 0 || strings.HasPrefix(rest[i:], "$$") {
			return i
		}
	}
	return len(rest)
}
