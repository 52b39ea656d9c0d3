package findings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis"
	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/dbt/standin"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/edit"
	"github.com/increlab/increlab/core/internal/sql/sqltext"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// tableUse is what some SQL does about the model's own table. Hooks are scripts in any syntax, so this goes by their words.
type tableUse struct {
	// need is where it first names the table as one that must exist, before anything may have made it.
	need syntax.Span
	// made says that it may have made the table, and dropped that it ends by dropping it.
	made, dropped bool
}

func (u tableUse) needs() bool { return u.need.End > 0 }

// after carries a use on through more SQL.
func (u tableUse) after(m *dbt.Model, sql string) tableUse {
	words := syntax.Words(sql, m.Traits.Dialect)
	guarded := slices.ContainsFunc(words, func(w syntax.Token) bool { return w.Is("EXCEPTION") })
	for _, statement := range statements(words) {
		first := statement[0]
		if guarded = guarded || first.Is("IF") || first.Is("BEGIN") && len(statement) > 2; guarded ||
			first.Kind == syntax.PlaceholderToken || first.Is("CALL", "EXECUTE", "DO") || first.Is("ALTER") && hasWord(statement, "RENAME") {
			u.made, u.dropped = true, false
			continue
		}
		at, name := ownTableIn(m, sql, statement)
		switch {
		case at < 1:
		case first.Is("CREATE") && statement[at-1].Is("TABLE", "EXISTS"):
			u.made, u.dropped = true, false
		default:
			if !u.needs() && !u.made && !statement[at-1].Is("EXISTS") {
				u.need = name
			}
			u.dropped = u.dropped || first.Is("DROP") && statement[1].Is("TABLE")
		}
	}
	return u
}

func hasWord(words []syntax.Token, word string) bool {
	return slices.ContainsFunc(words, func(w syntax.Token) bool { return w.Is(word) })
}

// ownTableIn finds the first word of the model's own name, or gives -1.
func ownTableIn(m *dbt.Model, sql string, words []syntax.Token) (int, syntax.Span) {
	for i := 0; i < len(words); i++ {
		first := i
		for i+2 < len(words) && words[i+1].Is(".", "-") {
			i += 2
		}
		name := syntax.Span{Start: words[first].Start, End: words[i].End}
		if text := sql[name.Start:name.End]; words[i].Kind != syntax.StringToken && strings.Contains(text, ".") && isOwnTable(m, dbt.RelationPath(text)) {
			return first, name
		}
	}
	return -1, syntax.Span{}
}

// isOwnTable is false of a bare name, which may be a CTE's, and of a ref or a source that we happen to give the same name.
func isOwnTable(m *dbt.Model, path []string) bool {
	if len(path) < 2 || !strings.EqualFold(path[len(path)-1], m.This.Identifier) {
		return false
	}
	named, input := m.RelationAt(path), m.InputAt(path)
	return strings.EqualFold(named.Schema, m.This.Schema) && (m.Traits.NoDatabase || strings.EqualFold(named.Database, m.This.Database)) &&
		(input == nil || input.IsLiteral())
}

func (u tableUse) afterPreHooks(m *dbt.Model) tableUse {
	for _, job := range m.HookJobs(standin.New(m), dbt.PreHook) {
		u = u.after(m, sqltext.Plain(job.SQL))
	}
	return u
}

// listener keeps the queries that a model's Jinja sends.
type listener struct {
	dbt.Connection
	queries []string
}

func (l *listener) Send(job dbt.Job) (*scenario.Answer, error) {
	l.queries = append(l.queries, sqltext.Plain(job.SQL))
	return l.Connection.Send(job)
}

func queriesOf(m *dbt.Model) []string {
	l := &listener{Connection: standin.New(m)}
	// Those that are sent before a failure are sent all the same.
	_, _ = m.CompileWhole(l)
	return l.queries
}

// firstRunUse follows a first run: the queries of the model's Jinja, its pre-hooks, and its SELECT. It stops at the first that needs the table.
func firstRunUse(m *analysis.Model) (use tableUse, inHook, inSelect, guessed bool) {
	first := m.FirstRun()
	for _, query := range queriesOf(first) {
		use = use.after(first, query)
	}
	if !use.needs() {
		use = use.afterPreHooks(first)
		inHook = use.needs()
	}
	if !use.needs() && strings.Contains(strings.ToLower(m.First().SQL), strings.ToLower(m.This.Identifier)) {
		use = use.after(first, m.First().SQL)
		inSelect = use.needs()
	}
	return use, inHook, inSelect, slices.ContainsFunc(first.Doubts.Assumed, isGuess)
}

func isGuess(a dbt.Assumption) bool { return a.Code == "branch" }

// missingOnFirstRun gives this_on_first_run or hook_needs_table.
func missingOnFirstRun(s *Subject) []Finding {
	use, inHook, inSelect, guessed := firstRunUse(s.Model)
	if !use.needs() || s.Unknown(dbt.PreHook) && !inHook {
		return nil
	}
	found := warning("this_on_first_run", s.User.thisPlace(), messages.New("fails.this_unguarded"))
	if inHook {
		found = warning("hook_needs_table", s.keyPlace(dbt.PreHook), messages.New("fails.hook_needs_table"))
	} else if inSelect {
		found.Place = s.Model.First().Origins.Place(use.need.Start, use.need.End)
	}
	mends := func(edits []edit.Edit) bool {
		if len(edits) == 0 {
			return false
		}
		mended := s.User.edited(edits)
		if mended == nil {
			return false
		}
		left, stillInHook, _, _ := firstRunUse(analysis.Of(mended))
		return !left.needs() || stillInHook != inHook
	}
	if edits := s.User.callIsIncremental(); mends(edits) {
		found.Place, found.Message = edits[0].Place, messages.New("fails.no_brackets")
		return []Finding{found.fixedBy(newFix(messages.New("fails.fix_word", "old", isIncremental, "new", isIncremental+"()"), edits))}
	}
	if guessed {
		return nil
	}
	if edits := s.guardDeletions(); inHook && mends(edits) {
		found.Fix = newFix(messages.New("fails.fix_guard"), edits)
	}
	return []Finding{found}
}

const isIncremental = "is_incremental"

// thisPlace is the first mention of "this" in the model's Jinja.
func (u *User) thisPlace() diag.Place {
	source := u.source("model")
	for _, t := range lex.Code(source.Text) {
		if t.Text == "this" {
			return diag.Place{Source: source, Start: t.Start, End: t.End()}
		}
	}
	return diag.Place{}
}

// callIsIncremental adds the brackets wherever a test lacks them.
func (u *User) callIsIncremental() (edits []edit.Edit) {
	for _, source := range []*diag.Source{u.source("model"), u.source("config")} {
		tokens := lex.Code(source.Text)
		for i, t := range tokens {
			if t.Text == isIncremental && !tokens.Is(i+1, "(") && slices.Contains([]string{"if", "elif", "and", "or", "not", "(", "="}, tokens.At(i-1).Text) {
				edits = append(edits, edit.Replace(source, t.Start, t.End(), isIncremental+"()"))
			}
		}
	}
	return edits
}

// guardDeletions confines to incremental runs each pre-hook that only deletes from the table. A full refresh, which then skips it, replaces the table anyway.
func (s *Subject) guardDeletions() (edits []edit.Edit) {
	for _, hook := range slices.Concat(s.Model.Hooks(dbt.PreHook, true), s.Model.Hooks(dbt.PreHook, false)) {
		all := statements(syntax.Words(withoutTags(hook), s.Model.Traits.Dialect))
		if len(all) != 1 || !all[0][0].Is("DELETE", "TRUNCATE") {
			continue
		}
		head, _, _ := strings.Cut(hook, "}}")
		verb, target, _ := strings.Cut(head, "{{")
		source := cmp.Or(s.keyPlace(dbt.PreHook).Source, new(diag.Source))
		if at := strings.Index(source.Text, hook); at >= 0 && strings.TrimSpace(target) == "this" && !strings.Contains(strings.ToLower(verb), "where") {
			edits = append(edits, edit.Replace(source, at, at+len(hook), "{% if is_incremental() %}"+hook+"{% endif %}"))
		}
	}
	return edits
}

// hookDropsTable is about the order in which dbt works: it looks for the table, then runs the hooks, then writes.
func hookDropsTable(s *Subject) []Finding {
	later := s.Model.LaterRun()
	if !(tableUse{}).afterPreHooks(later).dropped || slices.ContainsFunc(later.Doubts.Assumed, isGuess) || (tableUse{}).afterPreHooks(s.Model.FirstRun()).needs() {
		return nil
	}
	return []Finding{warning(SecondRun, s.keyPlace(dbt.PreHook), messages.New("fails.hook_drops_table"))}
}
