package postgres_test

import (
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/increlab/increlab/core/internal/rows/dialects/postgres"
)

// leaves are the columns and constants of each sort, with semicolons between.
var leaves = map[string]string{
	"int":      "n; n; id; big; 0; 1; 2; 3; 7; (-1); (-4)",
	"small":    "n; id; 0; 1; 2; 5; (-1); (-3)",
	"num":      "amount; amount; 0.5; 2.25; (-1.5); 10.0",
	"float":    "x; x; x; 0.5::float8; 2::float8",
	"text":     "s; s; s; k; 'a'::text; ''::text; '-'::text; 'b c'::text",
	"bool":     "ok; ok; true; false",
	"date":     "d; d; date '2024-02-29'; '2025-01-01'::date",
	"ts":       "ts; ts; timestamp '2025-03-09 02:30:00'; '2024-12-31 23:59'::timestamp",
	"tstz":     "at; at; timestamptz '2025-11-02 05:30:00+00'; '2025-06-01 09:00:00+09'::timestamptz",
	"time":     "ts::time; time '13:05:09'",
	"interval": "interval '1 day'; interval '90 minutes'; interval '1 month'; interval '-2 weeks'; interval '1 year 2 months'; '36 hours'::interval; interval '3' day; interval '1 day 02:00:00'",
	"stride":   "interval '15 minutes'; interval '1 day'; '7 days'; '6 hours'::interval",
	"zone":     "'UTC'; 'Asia/Tokyo'; 'America/New_York'; 'Europe/London'",
	"like":     `'a%'; '%c_'; '%\_%'; '_'; '%B%'; ''`,
	"regexp":   `'[0-9]+'; '^a'; '(\w)-(\w)'; 'b|c'; '\s+'; '[a-c]{2}'; 'D$'; '.'; 'a|ab'; '\y'; '\b'; '(x)?-'`,
	"flags":    "'g'; 'i'; 'gi'; ''",
	"format":   "'YYYY-MM-DD'; 'YYYYMM'; 'HH24:MI:SS'; 'Dy DD Mon'; 'IYYY-IW'; 'FMMonth FMDD'; 'Q'; 'HH12 AM'; 'DDD D'; 'SS.MS'; 'Day'",
	"field":    "year; month; day; dow; isodow; doy; week; quarter; epoch; hour; minute; second",
	"compare":  "=; <>; !=; <; <=; >; >=; is distinct from; is not distinct from",
	"sign":     "+; -",
	"order":    "n, id; n desc, id; s, id; ts desc nulls last, id; x nulls first, id",
	"json":     `'{"a": {"a": [1, "x"]}, "b": null}'; '[1.5, {"b": true}, "é"]'; '"a"'; '{"a": "x\"y", "b": 2}'`,
	"key":      "'a'; 'b'; '1'",
	"path":     "'{a}'; '{a,a,1}'; '{1,b}'",
	"bytes":    "'abc'::bytea",
	"array":    "string_to_array(s, '-'); array['a', k]",
}

// either lists the sorts that a hole of several may be.
var either = map[string]string{
	"number": "int num float", "moment": "date ts tstz", "clock": "ts tstz", "any": "int num float text bool date ts tstz",
}

// forms are the ways to make a value of each sort, apart from the dialect's overloads. A "T" form makes any sort of {T}.
var forms = map[string]string{
	"int": `({int} {sign} {int}); ({int} * {int}); ({int} / {int}); ({int} % {int}); (- {int}); abs({int}); ({number})::integer; ({bool})::int; cast({num} as bigint);
		({date} - {date}); length({text}); char_length({text}); character_length({text}); octet_length({text}); strpos({text}, {text}); position({text} in {text}); ({int} & {int}); ({int} | {int})`,
	"num": `({num} {sign} {int}); ({num} * {num}); ({num} % {num}); ({int})::numeric; ({number})::numeric(10, 1); round({num} / {int}, 4); round({num}, {small}); abs({num});
		extract({field} from {moment}); extract(epoch from {clock} - {clock}); extract(day from {ts} - {ts}); extract(epoch from {interval})`,
	"float": `({float} {sign} {number}); ({float} * {number}); ({number} / {float}); ({number})::double precision; ({small} ^ 2); abs({float}); sin({float}); cos({float}); tan({float});
		asin({float} / 4); acos({float} / 4); atan({float}); atan2({float}, {float}); date_part('epoch', {clock} - {clock}); date_part('hour', {ts} - {ts})`,
	"text": `({text} || {any}); ({any})::text; ({text})::varchar(3); concat({any}, {any}); concat_ws({text}, {any}, {any}); lower({text}); initcap({text}); reverse({text});
		replace({text}, {text}, {text}); translate({text}, 'ab-a', 'X_'); split_part({text}, {text}, {small}); substring({text} from {small} for {small}); substring({text} from {regexp});
		trim(both {text} from {text}); trim(leading 'a' from {text}); regexp_replace({text}, {regexp}, '<\&>'); regexp_replace({text}, {regexp}, '\1', {flags}); regexp_substr({text}, {regexp});
		(regexp_match({text}, {regexp}))[1]; (string_to_array({text}, '-'))[{small}]; to_char({moment}, {format}); encode(sha256('abc'::bytea), 'hex')`,
	"bool": `({number} {compare} {number}); ({text} {compare} {text}); ({moment} {compare} {moment}); ({moment} {compare} '2025-02-28'); ({int} {compare} '2'); ({clock} - {clock} {compare} {interval});
		({bool} and {bool}); ({bool} or {bool}); (not {bool}); ({bool} is not true); ({any} is null); ({int} between {int} and {number}); ({int} not in ({int}, {int})); ({int} = any(array[1, 2]));
		({text} like {like}); ({text} not ilike {like}); ({text} ~ {regexp}); ({text} !~* {regexp}); regexp_like({text}, {regexp}); starts_with({text}, {text}); ({int})::boolean; 'yes'::boolean`,
	"date": `({date} {sign} {small}); ({moment})::date; ({date})::text::date; to_date(to_char({date}, 'YYYYMMDD'), 'YYYYMMDD')`,
	"ts": `({ts} {sign} {interval}); ({date} {sign} {interval}); ({ts} + {small} * {interval}); ({moment})::timestamp; ({tstz} at time zone {zone}); ({date} + {time}); date_bin({stride}, {ts}, {ts});
		({ts} + make_interval(days => {small}::int)); ({ts} - ({small} || ' days')::interval)`,
	"tstz": `({tstz} {sign} {interval}); ({ts} at time zone {zone}); ({moment})::timestamptz; to_timestamp({number}); date_bin({stride}, {tstz}, {tstz});
		to_timestamp(to_char({ts}, 'YYYY-MM-DD HH24:MI'), 'YYYY-MM-DD HH24:MI')`,
	"T": `coalesce({T}, {T}); nullif({T}, {T}); greatest({T}, {T}); least({T}, {T}, {T}); (case when {bool} then {T} else {T} end); (case {int} when 1 then {T} end)`,
}

// wholes are forms that cannot stand within others. Those that end in a call without OVER are aggregates.
const wholes = `({clock} - {clock})::text; {num} / {num}; {int} / {num}; coalesce({number}, {number}); greatest({moment}, {moment}); {any} {sign} {any}; {any} = {any}; length({any}); ({text})::integer; ({text})::date;
	({int})::smallint; ({text})::char(2); ({clock})::timestamp(0); ({clock})::time; ({bool})::bigint; ({any})::date; ({any})::numeric; ({any})::boolean;
	{text} similar to 'a%'; {ts} + {interval} * {num}; {ts} + {interval} / 2; {ts} + (- {interval}); {interval} {compare} {interval}; {ts} {sign} '1 day'; {tstz} - '2025-01-01'; {date} + '1';
	{time} + {interval}; {time} {compare} '12:00'; {ts} between '2025-01-01' and '2025-05-31'; {date} in ('2025-01-31', '2024-02-29'); coalesce({moment}, '1900-01-01'); coalesce({int}, '0');
	coalesce({text}, 0); {text} = 1; {int} = '1.5'; {date} >= '2025-01-31 10:00'; {ts} >= '2025-03-09T02:30:00Z'; {date} = '20250131'; {text} <> all(array['a', k]); {text} like any(array['a%', '_']);
	{int} * 1000000000; big * big * big; - {small} ^ 2; {int} + {int} || {text}; {text} || {int} + {int}; not {int} = {int} is null; {int} isnull; {int} between symmetric {int} and {int};
	date_trunc('day', '2025-01-31'); date_trunc('hour', {interval}); extract(year from {moment}) || '-' || extract(month from {moment}); to_char({number}, '990D0'); to_number('12', '99');
	{ts} at time zone 'EST'; {ts} at time zone '+09'; {date} at time zone {zone}; format('%s-%s', {any}, {any}); md5({any}); upper({any}); round({number}, 1); $$a'b$$; E'a\tb'; 1e3 / 8; .5 + 5.;
	extract(year from age({ts}, {ts})); extract(month from age({date}, {date})); extract(day from age({ts}, {ts}));
	row_number() over (order by {order}); rank() over (order by {any} desc); dense_rank() over (partition by k order by {any}); percent_rank() over (order by {any});
	cume_dist() over (order by {any}); ntile(2) over (order by {order}); lag({any}) over (order by {order}); lead({int}, 2, 0) over (order by {order});
	first_value({any}) over (order by {order}); last_value({any}) over (order by {order}); nth_value({any}, 2) over (order by {order});
	sum({number}) over (order by k); avg({number}) over (order by {order} rows between 1 preceding and current row); count({any}) over (partition by {any})`

const aggregates = `count(*); count(distinct {any}); count(*) filter (where {bool}); sum({number}); sum({int}) / count(*); avg({number}); min({any}); max({any}); bit_and({int}); bit_or({int}); bit_xor({int});
	string_agg({text}, ',' order by {order}); string_agg(distinct k, '' order by k); array_to_string(array_agg({text} order by {order}), '/'); (array_agg({any} order by {order}))[1];
	percentile_cont(0.5) within group (order by {number}); percentile_disc(0.5) within group (order by {any})`

// selects try names and clauses. § is the table of samples.
const selects = `select distinct on (k) k, {any} as v from § order by k, {order}; select distinct on (k) k, id from § order by id; select id, n from § order by {order} limit 2 offset 1;
	select id, n from § order by n desc fetch first 2 rows only; select k, count(*) as c from § group by 1 having c > 1; select n % 2 as n, count(*) from § group by n;
	select k as g, sum(n) from § group by g order by g; select id, n as m from § where m > 0; select id, n as m from § order by m + 1; select k, n from § group by k;
	select id as "Id", n as N from §; with c as (select id, n from §) select "ID", n from c; select ID, SAMPLES.n from §; select id, d::text from §; select id, case when ok then 1 end from §; select id, 1 + n from §;
	select k, {number} as v from § union select k, {number} from §; select 1, null union all select 2, 'a'; select 1 as a, k from § except select 1, 'a'; select 1 as a, k from § intersect all select 1, k from §;
	select id, v from § join (values (1, 'x'), (2, null)) as t (id, v) using (id); select a.id, b.id as other from § a full join § b on a.n = b.id;
	select id, (select max(n) from § b where b.k = a.k) from § a; select id, (select n from §) from §; select id, n not in (select n from §) as v from §;
	select id, exists (select 1 from § b where b.id = a.n) from § a; select id, m from § a, lateral (select a.n * 2 as m) as b; select id, (id, k) in (select id, k from § where ok) as v from §;
	select id, (n, id) > (2, 1) as v from §; select id, n from § qualify row_number() over () = 1; select id, * except (id) from §; select id, {any} from § where n;
	select id, sum(n) over w from § window w as (order by {order}); select id, count(*) over (order by ts range between interval '60 days' preceding and current row) from §;
	select k, sum(n) from § group by rollup (k); select id, lag(n ignore nulls) over (order by id) from §; select id, ifnull(n, 0) from §; select id, n, from §;
	with recursive r (a, b) as (select 1, 1 union all select a + 1, b * 2 from r where a < 4) select a, b from r; with c as materialized (select id, n from §) select * from c;
	select id, g from §, generate_series(1, n) as g; select 1 as a, g from generate_series(date '2025-01-30', date '2025-04-01', interval '1 month') as g;
	select id, p from §, unnest(string_to_array(s, '-')) as p; select id, unnest(string_to_array(s, '-')) as p from §;
	select id, '{"a": {"b": [1, "x"]}}'::jsonb -> 'a' -> 'b' ->> 1 as v from §; select id, '{"b": 1,  "a": 2}'::jsonb::text as v from §`

// ungenerated are the functions whose results the server's own clock or chance decides.
const ungenerated = "now transaction_timestamp statement_timestamp clock_timestamp localtimestamp localtime current_date current_timestamp random gen_random_uuid"

var hole = regexp.MustCompile(`\{\w+\}`)

func choices(list string) []string {
	all := strings.Split(list, ";")
	for i := range all {
		all[i] = strings.TrimSpace(all[i])
	}
	return all
}

// generator fills in forms at random.
type generator struct{ *rand.Rand }

func (g generator) pick(from []string) string { return from[g.IntN(len(from))] }

// fill gives each hole a value, of at most so many levels of forms.
func (g generator) fill(form string, depth int) string {
	return hole.ReplaceAllStringFunc(form, func(found string) string {
		sort := strings.Trim(found, "{}")
		if sorts, ok := either[sort]; ok {
			sort = g.pick(strings.Fields(sorts))
		}
		if forms[sort] == "" || depth == 0 || g.IntN(3) > 0 {
			return g.pick(choices(leaves[sort]))
		}
		return g.fill(strings.ReplaceAll(g.pick(choices(forms[sort]+";"+forms["T"])), "{T}", "{"+sort+"}"), depth-1)
	})
}

// holes are the sorts for the kinds that an overload takes.
var holes = map[string]string{
	"INT64": "{small}", "NUMERIC": "{num}", "FLOAT64": "{float}", "NUMBER": "{number}", "STRING": "{text}", "BOOL": "{bool}", "BYTES": "{bytes}", "ARRAY": "{array}", "INTERVAL": "{interval}",
	"DATE": "{date}", "TIME": "{time}", "DATETIME": "{ts}", "TIMESTAMP": "{tstz}", "TIME_LIKE": "{moment}", "ANY": "{any}",
}

// call is a form for one of an overload's signatures.
func (g generator) call(name, takes string) string {
	var args []string
	for kind := range strings.FieldsFuncSeq(takes, func(r rune) bool { return r == ',' || r == ' ' }) {
		units, isUnit := strings.CutPrefix(strings.TrimSuffix(kind, "..."), "unit:")
		switch kind = g.pick(strings.Split(units, "|")); {
		case isUnit:
			args = append(args, "'"+strings.ToLower(kind)+"'")
		case kind == "STRING" && (name == "timezone" || name == "date_trunc"):
			args = append(args, "{zone}")
		case kind == "STRING" && name[0] == '#':
			args = append(args, "{path}")
		case kind == "STRING" && len(args) > 0 && (strings.Contains(name, "~") || name == "substring"):
			args = append(args, "{regexp}")
		case kind == "STRING" && len(args) > 0 && (strings.Contains(takes, "JSON") || name == "string_agg"):
			args = append(args, "{key}")
		case kind == "JSON" && strings.HasPrefix(name, "json_"):
			args = append(args, "{json}::json")
		case kind == "JSON":
			args = append(args, "{json}::jsonb")
		default:
			args = append(args, holes[kind])
		}
	}
	switch {
	case name == "extract":
		return "extract(" + args[0] + " from " + args[1] + ")"
	case name == "string_to_array":
		return "array_to_string(" + name + "(" + strings.Join(args, ", ") + "), '/')"
	case name == "position":
		return "position(" + args[0] + " in " + args[1] + ")"
	case name[0] < 'a' || name[0] > 'z':
		return args[0] + " " + name + " " + args[1]
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

// queries gives one for each form, and for each name of each overload.
func (g generator) queries() (all []string) {
	add := func(query string, forms ...string) {
		for _, form := range forms {
			all = append(all, strings.Replace(query, "…", g.fill(form, 2), 1))
		}
	}
	const eachRow, eachGroup = "select id, … as v from analytics.samples", "select k, … as v from analytics.samples group by k"
	for _, sort := range slices.Sorted(maps.Keys(forms)) {
		add(eachRow, choices(strings.ReplaceAll(forms[sort], "{T}", "{"+g.pick(strings.Fields(either["any"]))+"}"))...)
	}
	add(eachRow, choices(wholes)...)
	add(eachGroup, choices(aggregates)...)
	add("…", choices(strings.ReplaceAll(selects, "§", "analytics.samples"))...)
	folds := regexp.MustCompile(`^(logical_|string_agg|stddev|var_)`)
	for _, o := range postgres.Dialect.Functions() {
		for name := range strings.FieldsSeq(o.Names) {
			switch {
			case o.Gives == "" || name == "age" || strings.HasPrefix(name, "percentile") || slices.Contains(strings.Fields(ungenerated), name):
			case folds.MatchString(o.Gives):
				add(eachGroup, g.call(name, o.Takes))
			default:
				add(eachRow, g.call(name, o.Takes))
			}
		}
	}
	return all
}

func TestEveryFunctionHasAForm(t *testing.T) {
	written := strings.Join(generator{rand.New(rand.NewPCG(0, 0))}.queries(), " ")
	for _, name := range slices.AppendSeq(strings.Fields(postgres.Dialect.Same), maps.Keys(postgres.Dialect.Custom)) {
		if name[0] != '_' && !strings.Contains(written, name+"(") && !slices.Contains(strings.Fields(ungenerated), name) {
			t.Errorf("no form calls %s", name)
		}
	}
}
