package typed

import (
	"maps"
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/syntax"
)

// spellings has each kind's other names: those that GoogleSQL takes, and those that only other warehouses do.
var spellings = map[Kind]struct{ google, foreign string }{
	Bool:       {"BOOLEAN", ""},
	Int64:      {"INT,INTEGER,SMALLINT,BIGINT,TINYINT,BYTEINT", "INT2,INT4,INT8,LONG,HUGEINT,UTINYINT,USMALLINT,UINTEGER,UBIGINT,SERIAL,SMALLSERIAL,BIGSERIAL,SHORT,BYTE"},
	Numeric:    {"DECIMAL", "NUMBER,DEC"},
	BigNumeric: {"BIGDECIMAL", ""},
	Float64:    {"", "FLOAT,FLOAT4,FLOAT8,DOUBLE,DOUBLE PRECISION,REAL"},
	String:     {"", "TEXT,VARCHAR,CHAR,CHARACTER,CHARACTER VARYING,UUID,NVARCHAR,NCHAR,BPCHAR"},
	Bytes:      {"", "BLOB,BYTEA,BINARY,VARBINARY,VARBYTE"},
	Time:       {"", "TIME WITHOUT TIME ZONE"},
	Datetime:   {"", "TIMESTAMP_NTZ,TIMESTAMPNTZ,TIMESTAMP_S,TIMESTAMP_MS,TIMESTAMP_NS,TIMESTAMP WITHOUT TIME ZONE"},
	Timestamp:  {"", "TIMESTAMPTZ,TIMESTAMP_TZ,TIMESTAMP_LTZ,TIMESTAMPLTZ,TIMESTAMP WITH TIME ZONE"},
	JSON:       {"", "JSONB,VARIANT,SUPER,OBJECT"},
	Struct:     {"", "RECORD"},
	Date:       {}, Geography: {}, Interval: {}, Array: {}, Range: {}, Map: {},
}

var googleKinds, allKinds = func() (google, all map[string]Kind) {
	google, all = map[string]Kind{}, map[string]Kind{}
	for kind, names := range spellings {
		for name := range strings.SplitSeq(string(kind)+","+names.google, ",") {
			google[name], all[name] = kind, kind
		}
		for name := range strings.SplitSeq(names.foreign, ",") {
			all[name] = kind
		}
	}
	delete(google, "")
	delete(all, "")
	delete(google, string(Map))
	return google, all
}()

// Named is the kind of a type as any warehouse spells it, whatever its size or parts. A bare TIMESTAMP is an instant.
func Named(spelled string) Kind {
	if kind, plain := allKinds[strings.ToUpper(spelled)]; plain || spelled == "" {
		return kind
	}
	name, _ := read(spelled)
	return allKinds[name]
}

// Tells reports whether a declared type says what its values are. A name that we lack does not, nor does a bare "record".
func Tells(spelled string) bool {
	kind := Named(spelled)
	return kind != Unknown && (!kind.HasParts() || strings.ContainsAny(spelled, "<(["))
}

// GoogleNamed is the kind that GoogleSQL gives a name in upper case.
func GoogleNamed(name string) Kind { return googleKinds[name] }

// ScalarNames lists the names of the types that have no parts, in order.
func ScalarNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(allKinds)), func(name string) bool { return allKinds[name].HasParts() })
}

// read gives a type's name in upper case, and its size as in "10,2".
func read(spelled string) (name, size string) {
	if n, ok := syntax.ParseType(spelled, syntax.Dialect{Features: syntax.PostgresSyntax}); ok {
		sizes := make([]string, len(n.Parameters))
		for i, parameter := range n.Parameters {
			sizes[i] = strings.ToLower(spelled[parameter.Range().Start:parameter.Range().End])
		}
		return n.Name, strings.Join(sizes, ",")
	}
	// What is in brackets may be beyond the parser, as in INT[3], MAP<K, V> and STRUCT(a INT).
	spelled = strings.TrimSpace(spelled)
	switch open := strings.IndexAny(spelled, "(<"); {
	case strings.HasSuffix(spelled, "]"):
		return string(Array), ""
	case open > 0 && strings.ContainsAny(spelled[len(spelled)-1:], ")>"):
		return strings.ToUpper(strings.TrimSpace(spelled[:open])), ""
	}
	return "", ""
}
