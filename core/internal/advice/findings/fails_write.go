package findings

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/sql/syntax"
	"github.com/increlab/increlab/core/internal/template/lex"
	"github.com/increlab/increlab/core/internal/warehouse/strategy"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// keyIsExpression goes by the jobs: some put a table's name and a dot before the key, and others take any expression.
func keyIsExpression(s *Subject) []Finding {
	const code, key = "key_is_expression", "unique_key"
	if !s.Behaviour.ReadsKey || s.Unknown(key) {
		return nil
	}
	texts := s.Model.Config.UniqueKey.Texts()
	for _, text := range texts {
		items, understood := syntax.ParseExprs(text, s.Model.Traits.Dialect)
		if !understood || len(items) == 1 && takesQualifier(items[0]) || !s.qualifies(text) {
			continue
		}
		if len(s.bareNames([]string{text})) < max(len(items), 2) {
			return []Finding{warning(code, s.keyPlace(key), messages.New("fails.key_expression", "key", text))}
		}
		found := warning(code, s.keyPlace(key), messages.New("fails.key_commas", "key", text))
		var names []any
		for name := range strings.SplitSeq(strings.Join(texts, ","), ",") {
			names = append(names, strings.TrimSpace(name))
		}
		if len(names) == len(s.bareNames(texts)) {
			found.Fix = s.listFor(key, names...)
		}
		return []Finding{found}
	}
	return nil
}

func (s *Subject) listFor(key string, items ...any) *Fix {
	return s.User.setting(messages.New("fails.fix_list", "key", key), scenario.Object{{Key: key, Value: items}})
}

// takesQualifier reports whether an expression starts with a column and has no other bare one, which both tables would have.
func takesQualifier(x syntax.Expr) bool {
	leads, others := false, false
	syntax.Inspect(x, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Call:
			return false
		case *syntax.Path:
			leads = leads || n.Start == x.Range().Start
			others = others || n.Start != x.Range().Start && len(n.Parts) == 1
		}
		return true
	})
	return leads && !others
}

// qualifies reports whether a statement takes a key for a column's name. In quotes, a name may well have a hyphen.
func (s *Subject) qualifies(key string) bool {
	quotedFails := strings.ContainsAny(key, "(,|") && !slices.Contains(s.created().names, key)
	return slices.ContainsFunc(s.laterRun().Jobs, func(job dbt.Job) bool {
		sql := ownSQL(job)
		return strings.Contains(sql, "."+key) || quotedFails && strings.Contains(sql, "."+s.Model.Quote(key))
	})
}

// eachPredicate gives the first thing that judge says of a predicate where a statement has it.
func (s *Subject) eachPredicate(judge func(job dbt.Job, span scenario.Span) []Finding) []Finding {
	if !s.Behaviour.ReadsPredicates || s.Unknown("predicates", "incremental_predicates") {
		return nil
	}
	for _, job := range s.laterRun().Jobs {
		for _, span := range job.Spans {
			if span.Kind == scenario.SpanConfig && strings.HasSuffix(span.Name, "predicates") {
				if found := judge(job, span); found != nil {
					return found
				}
			}
		}
	}
	return nil
}

// predicateSpelledOut is for a statement that loops over a string as it would over a list.
func predicateSpelledOut(s *Subject) []Finding {
	return s.eachPredicate(func(_ dbt.Job, span scenario.Span) []Finding {
		text := s.Model.Config.Setting(span.Name).Text()
		if len(text) < 2 || span.End-span.Start > 1 {
			return nil
		}
		return []Finding{warning(SecondRun, s.keyPlace(span.Name), messages.New("fails.predicate_string", "key", span.Name)).fixedBy(s.listFor(span.Name, text))}
	})
}

func predicateReadsSource(s *Subject) []Finding {
	return s.eachPredicate(func(job dbt.Job, span scenario.Span) []Finding {
		text := job.SQL[span.Start:span.End]
		x, understood := syntax.ParseExpr(text, s.Model.Traits.Dialect)
		if !understood || span.End-span.Start < 2 || lex.HasCode(text) || diag.HasPlaceholder(text) {
			return nil
		}
		p := predicate{Subject: s, text: text, scope: inScope(syntax.Words(ownSQL(job)[:span.Start], s.Model.Traits.Dialect))}
		if p.judge(x, false); p.fault.IsZero() {
			return nil
		}
		return []Finding{warning("predicate_reads_source", s.keyPlace(span.Name), p.fault)}
	})
}

// inScope keeps the words of a job that its end can see: those outside the brackets that have closed, and that qualify nothing.
func inScope(words []syntax.Token) (seen []syntax.Token) {
	var opened []int
	for i, w := range words {
		switch {
		case w.Is("("):
			opened = append(opened, len(seen))
		case w.Is(")") && len(opened) > 0:
			seen, opened = seen[:opened[len(opened)-1]], opened[:len(opened)-1]
		case i+1 == len(words) || !words[i+1].Is("."):
			seen = append(seen, w)
		}
	}
	return seen
}

// predicate finds the first name in one of incremental_predicates that its statement cannot resolve.
type predicate struct {
	*Subject
	text  string
	scope []syntax.Token
	fault messages.Text
}

func isDbtAlias(name string) bool {
	name = strings.ToUpper(name)
	return strings.HasPrefix(name, "DBT_INTERNAL_") || name == "DBT_INCREMENTAL_TARGET"
}

func (p *predicate) judge(x syntax.Node, nested bool) {
	// tested is what the last comparison has on its left, where a name can only be a column's.
	var tested, function syntax.Node
	syntax.Inspect(x, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Query:
			if node != x {
				p.judge(n, true)
				return false
			}
		case *syntax.Source:
			if path, ok := n.Of.(*syntax.Path); ok {
				if len(path.Parts) == 1 && isDbtAlias(path.Last().Text) {
					p.fault = messages.New("fails.predicate_selects_alias", "alias", p.written(path))
				}
				return false
			}
		case *syntax.Binary:
			tested = n.Left
		case *syntax.Between:
			tested = n.X
		case *syntax.In:
			tested = n.X
		case *syntax.Is:
			tested = n.X
		case *syntax.Call:
			if function = n.Name; len(n.Args) == 1 {
				tested = n.Args[0]
			}
		case *syntax.Path:
			if node != function && p.fault.IsZero() {
				p.resolve(n, nested, node == tested)
			}
		}
		return p.fault.IsZero()
	})
}

func (p *predicate) written(n syntax.Node) string { return p.text[n.Range().Start:n.Range().End] }

func (p *predicate) resolve(n *syntax.Path, nested, tested bool) {
	name, columns := n.Parts[0].Text, p.created()
	declared := slices.ContainsFunc(p.scope, func(w syntax.Token) bool { return strings.EqualFold(strings.Trim(w.Text, "`\""), name) })
	switch {
	case declared && len(n.Parts) > 1:
	case len(n.Parts) > 1:
		if isDbtAlias(name) && !hasWord(inScope(syntax.Words(p.text, p.Model.Traits.Dialect)), name) && !strings.Contains(strings.ToLower(p.text), "as "+strings.ToLower(name)) ||
			!nested && len(n.Parts) == 2 && p.lacks(columns, name) && !p.headerNames(name) {
			p.fault = messages.New("fails.predicate_lacks_alias", "alias", p.written(n.Parts[0]))
		}
	case nested || !hasWord(p.scope, "USING") || isBuiltInName(name) || p.headerNames(name):
	case tested || !isUnit(name) && len(among(columns.names, []string{name}, true)) > 0:
		p.fault = messages.New("fails.predicate_ambiguous", "column", p.written(n))
	}
}

// headerNames reports whether the script may declare a name as a variable.
func (p *predicate) headerNames(name string) bool {
	return p.Unknown("sql_header") || p.Model.Config.Setting("sql_header").Has() && hasWord(p.scope, name) || hasWord(p.scope, "DECLARE") && hasWord(p.scope, name)
}

// rangeNeedsFilter reports whether an overwrite finds integer ranges by a MOD, in a table that refuses a query which skips no partition.
func (s *Subject) rangeNeedsFilter() bool {
	p, effect := s.Model.Partitioning(), s.Behaviour.Effect
	return p.RequiresFilter && p.Width > 0 && !p.Copies && (effect == strategy.ReplacesPartitions || effect == strategy.ReplacesListed)
}

// writeFails covers the later runs that dbt sends and the warehouse refuses.
func writeFails(s *Subject) []Finding {
	if s.Behaviour.Effect == strategy.Unknown {
		return nil
	}
	all := predicateSpelledOut(s)
	if s.rangeNeedsFilter() {
		all = append(all, warning(SecondRun, s.keyPlace("require_partition_filter"), messages.New("fails.range_needs_filter")))
	}
	// A copy of partitions makes the table that it does not find.
	if !s.Model.Partitioning().Copies {
		all = append(all, perSelect("drops", hookDropsTable)(s)...)
	}
	return all
}
