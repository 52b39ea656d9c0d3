package syntax

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/testkit"
)

func init() { testkit.Seed(20250623, 100) }

var postgres = Dialect{Features: StandardQuotes | NestedComments | DollarQuotes | PostgresSyntax | FoldsToLower | StarExclude}

var understood = []string{
	"with recursive c as ( select 1 n union all select n + 1 from c ) select as struct * except ( n ) , c . * from c limit 1 offset 2",
	"select array_agg ( distinct a ignore nulls order by b desc limit 1 ) [ safe_offset ( 0 ) ] . x from t group by rollup ( a , b ) , ( )",
	"select sum ( a ) over ( w rows between 1 preceding and current row ) from t qualify a is not distinct from b window w as ( partition by a )",
	"select cast ( a as array < struct < b int64 >> ) , extract ( week ( monday ) from a at time zone 'UTC' ) , case when a then - 1 else a >> 2 end",
	"select f ( x => interval 1 day ) , date '2025-01-01' , ( ( select 1 ) + 1 ) from a left join unnest ( b ) c with offset on a not in ( 1 , 2 )",
	"select * from ( a join b using ( c ) ) , t for system_time as of x tablesample system ( 1 percent ) unpivot ( v for k in ( a as 'x' ) )",
	"declare a array < date > ; set ( a , b ) = ( select as struct 1 , 2 ) ; begin ; truncate table t ; drop table if exists t ; commit",
	"create or replace table t ( a date not null , primary key ( a ) not enforced ) partition by a cluster by b options ( c = 1 ) as ( select 1 )",
	"create temp function f ( x any type ) as ( x ) ; alter table t add column a int64 , drop column b cascade ; alter table t rename column a to b",
	"merge t d using s on false when not matched by source and a then delete when matched then update set a = 1 when not matched then insert ( a ) values ( 1 )",
	"insert into t ( a ) ( select 1 ) ; update t set a = 1 where true ; delete from t where a between 1 and 2",
}

func TestUnderstood(t *testing.T) {
	for _, sql := range understood {
		if script, err := Parse(sql, GoogleSQL); err != nil {
			t.Error(err)
		} else if unknown := FirstUnknown(script); unknown != nil {
			t.Errorf("%s: %s", sql, unknown.Reason)
		}
	}
}

func TestTokens(t *testing.T) {
	z := Tokenize("Select t.end-- it's\n`a b`\u3000r'c'1.5@p/* */‹d?›'e", GoogleSQL)
	for _, want := range []Token{
		{Text: "Select", Kind: KeywordToken}, {Text: "t", Kind: NameToken}, {Text: ".", Kind: OperatorToken}, {Text: "end", Kind: NameToken},
		{Text: "-- it's", Kind: CommentToken}, {Text: "`a b`", Kind: QuotedNameToken}, {Text: "r'c'", Kind: StringToken},
		{Text: "1.5", Kind: NumberToken}, {Text: "@p", Kind: ParameterToken}, {Text: "/* */", Kind: CommentToken},
		{Text: "‹d?›", Kind: PlaceholderToken}, {Text: "'e", Kind: UnclosedToken}, {}, {},
	} {
		if got := z.Next(); got.Text != want.Text || got.Kind != want.Kind {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestWalkMissesNoNode(t *testing.T) {
	script, _ := Parse(strings.Join(understood, ";"), GoogleSQL)
	encoded, _ := json.Marshal(script)
	visited := 0
	Inspect(script, func(Node) bool { visited++; return true })
	if want := strings.Count(string(encoded), `{"Start"`); visited != want {
		t.Errorf("visited %d of %d nodes", visited, want)
	}
}

func TestLimits(t *testing.T) {
	for link, want := range map[string]string{
		" or a": "", " || a": "", " union all select a": "",
		" + a": diag.LimitExceeded, " + (a": diag.LimitExceeded, "[0]": diag.LimitExceeded, " from (select a": diag.LimitExceeded,
	} {
		if _, err := Parse("select a"+strings.Repeat(link, 5000), GoogleSQL); diag.CodeOf(err) != want {
			t.Errorf("%q: got %v, want %q", link, err, want)
		}
	}
}

func TestDamagedTextHasNestedSpans(t *testing.T) {
	all := append(strings.Fields(strings.Join(understood, " ")), "", "'", "`", "/*", "$$", `'\z'`, "`\\z`", "::", "\xff", "‹m?›", "‹", "a‹m?›", `"`, `""`, "//")
	rapid.Check(t, func(t *rapid.T) {
		words := strings.Fields(rapid.SampledFrom(understood).Draw(t, "base"))
		for range rapid.IntRange(0, 4).Draw(t, "edits") {
			words[rapid.IntRange(0, len(words)-1).Draw(t, "at")] = rapid.SampledFrom(all).Draw(t, "word")
		}
		sql := strings.Join(words, " ")
		sql = sql[:len(sql)-rapid.IntRange(0, len(sql)).Draw(t, "cut")]
		dialect := rapid.SampledFrom([]Dialect{GoogleSQL, postgres, GoogleSQL.with(pasted), postgres.with(pasted)}).Draw(t, "dialect")
		script := testkit.Must(Parse(sql, dialect))(t)
		Inspect(script, func(parent Node) bool {
			Inspect(parent, func(child Node) bool {
				if p, c := parent.Range(), child.Range(); c.Start < p.Start || c.End > p.End || c.Start > c.End {
					t.Fatalf("%q: %T %v is outside %T %v", sql, child, c, parent, p)
				}
				return child == parent
			})
			return true
		})
	})
}

func BenchmarkParse500Lines(b *testing.B) {
	sql := "select\n" + strings.Repeat("  coalesce(sum(o.amount), 0) + 1 as total,\n", 500) + "from orders o"
	for b.Loop() {
		testkit.Must(Parse(sql, GoogleSQL))(b)
	}
}

func TestStringsAreDecoded(t *testing.T) {
	for _, c := range []struct {
		dialect    Dialect
		text, want string
	}{
		{GoogleSQL, `'a\n\u65e5\''`, "a\n日'"}, {GoogleSQL, `r"\d"`, `\d`}, {GoogleSQL, `b'\xff'`, "\xff"}, {GoogleSQL, `"""a"b"""`, `a"b`},
		{postgres, `'a''\'`, `a'\`}, {postgres, `E'\t'`, "\t"}, {postgres, `$x$a'$$$x$`, "a'$$"},
	} {
		script := testkit.Must(Parse("select "+c.text, c.dialect))(t)
		got := script.Statements[0].(*Query).Body.(*Select).Items[0].X
		if literal, ok := got.(*Literal); !ok || literal.Value != c.want {
			t.Errorf("%s: got %v, want %q", c.text, got, c.want)
		}
	}
}
