package emulate

import (
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/rows/translate/dialect"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/messages"
)

// These match a statement's words, in upper case and each followed by a space.
const alterTable = `ALTER (TABLE|VIEW) (IF EXISTS )?\S+( [.-] \S+)* `

var (
	// touchesNoRow is about access, indexes, descriptions or functions.
	touchesNoRow = lazy.Regexp(`^(GRANT|REVOKE|(CREATE|ALTER) SCHEMA|` +
		`(CREATE|DROP) (OR REPLACE |ALL )?(ROW ACCESS POLIC(Y|IES)|(SEARCH|VECTOR) INDEX)|` +
		`CREATE (OR REPLACE )?(FUNCTION|PROCEDURE)|` + alterTable + `ALTER COLUMN (IF EXISTS )?\S+ SET OPTIONS) `)
	// upkeep is what the other warehouses have besides, about storage, statistics, owners and labels.
	upkeep = lazy.Regexp(`^(ANALYZE|OPTIMIZE|VACUUM|REINDEX|REFRESH TABLE|COMMENT (IF EXISTS )?ON|CREATE INDEX|USE WAREHOUSE|ALTER WAREHOUSE|LOCK|` +
		alterTable + `(CLUSTER BY|(RESUME|SUSPEND) RECLUSTER|(ADD|DROP) SEARCH OPTIMIZATION|OWNER TO|ALTER (DISTSTYLE|DISTKEY|SORTKEY)|` +
		`(UN)?SET (TAGS?|COMMENT|CHANGE_TRACKING|DATA_RETENTION_TIME_IN_DAYS)|(ALTER|MODIFY|CHANGE) (COLUMN )?\S+ (COMMENT|SET TAGS?))) `)
	declaresKey = lazy.Regexp(`^` + alterTable + `(ADD|DROP) (PRIMARY KEY|FOREIGN KEY|UNIQUE|CONSTRAINT) `)
	// changesColumns finds where an ALTER goes on to change a column, or sets what bears on rows.
	changesColumns = lazy.Regexp(`, ((ADD|DROP|RENAME) COLUMN|SET OPTIONS) | SET (DATA TYPE|DEFAULT) | CHECK \( |` +
		` DEFAULT_(PARTITION_EXPIRATION_DAYS|ROUNDING_MODE) `)
)

// IsIdle reports whether a statement can be passed over, wherever it stands, with no row the worse for it.
func IsIdle(statement []syntax.Token, steps dialect.Steps) bool {
	var spelled strings.Builder
	for _, word := range statement {
		spelled.WriteString(strings.ToUpper(word.Text) + " ")
	}
	text := spelled.String()
	if statement[0].Is("ALTER") && changesColumns().MatchString(text) || statement[0].Is("VACUUM") && steps.Transactions == dialect.AroundModel {
		return false
	}
	// A constraint that a table in a lake drops may be a CHECK.
	onlyHint := !steps.EnforcesKeys && (steps.Format == "" || !strings.Contains(text, " DROP CONSTRAINT "))
	return touchesNoRow().MatchString(text) || steps.Standard && upkeep().MatchString(text) || onlyHint && declaresKey().MatchString(text)
}

// passOverUnknown lets go by what is beyond the parser, if it is upkeep.
func (j *job) passOverUnknown(n *syntax.Unknown) error {
	switch words := syntax.Words(j.text(n), j.grammar); {
	case j.isGoogleSQL() || len(words) == 0:
	case IsIdle(words, j.steps):
		return nil
	case words[0].Is("VACUUM") && j.savepoint != nil:
		return duck.Reject(messages.New("emulate.inside_transaction", "statement", "VACUUM"))
	case words[0].Is("VACUUM"):
		return nil
	}
	return j.notUnderstood(n)
}
