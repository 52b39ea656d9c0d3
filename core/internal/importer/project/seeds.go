package project

import (
	"cmp"
	"encoding/csv"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// maxRowsKilobytes bounds a seed or a fixture, as its rows go into drafts and links.
const maxRowsKilobytes = 256

// csvFiles reads seeds and fixtures when a model first wants them. A manifest has none.
type csvFiles struct {
	files  fs.FS
	decode Decode
}

// read gives a file's records. Of one that is too large it gives the first, with the problem.
func (c csvFiles) read(name, delimiter string) (records [][]string, problem messages.Text) {
	if c.files == nil {
		return nil, messages.New("known.not_in_manifest")
	}
	file, err := c.files.Open(name)
	if err != nil {
		return nil, messages.New("project.cannot_open")
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxRowsKilobytes<<10+1))
	if err != nil {
		return nil, messages.New("project.cannot_open")
	}
	if len(data) > maxRowsKilobytes<<10 {
		data, problem = data[:strings.LastIndex(string(data), "\n")+1], messages.New("known.too_large", "limit", maxRowsKilobytes)
	}
	content, ok := c.decode.text(data)
	if !ok {
		return nil, messages.New("project.not_text")
	}
	return splitCSV(content, delimiter), problem
}

// splitCSV is as lenient as Python's reader, and pads or cuts each record to the header's width.
func splitCSV(content, delimiter string) [][]string {
	reader := csv.NewReader(strings.NewReader(content))
	reader.LazyQuotes, reader.FieldsPerRecord = true, -1
	reader.Comma, _ = utf8.DecodeRuneInString(cmp.Or(delimiter, ","))
	records, _ := reader.ReadAll() // Only a delimiter such as a quote fails, and leaves none.
	for i, record := range records {
		width := len(records[0])
		records[i] = append(record, make([]string, max(0, width-len(record)))...)[:width]
	}
	return records
}

// spellCSV quotes a lone empty cell, whose line would otherwise be passed over.
func spellCSV(records [][]string) string {
	var out strings.Builder
	for _, record := range records {
		if line := samples.Line(record); line == "\n" {
			out.WriteString("\"\"\n")
		} else {
			out.WriteString(line)
		}
	}
	return out.String()
}

// seedTable is a seed as dbt loads it. It has no csv if it has a problem.
type seedTable struct {
	columns []scenario.Column
	csv     string
	problem messages.Text
}

func (p *Project) readSeed(n *node) seedTable {
	config := p.configOf(n)
	records, problem := p.csv.read(n.path, text(config, "delimiter"))
	if len(records) == 0 {
		return seedTable{problem: problem}
	}
	seed := seedTable{problem: problem}
	for at, name := range records[0] {
		column := scenario.Column{Name: strings.TrimSpace(name), Type: text(object(config, "column_types"), name)}
		if kind := settleSeedColumn(records[1:], at, column.Type != ""); column.Type == "" {
			column.Type = p.seedType(kind)
		}
		seed.columns = append(seed.columns, column)
	}
	if problem.IsZero() {
		seed.csv = spellCSV(records)
		if grid := samples.ReadGrid(scenario.Input{Ref: n.name, Columns: seed.columns, CSV: seed.csv}); grid.Err != nil {
			seed.csv, seed.problem = "", grid.Err.Message
		}
	}
	return seed
}

// seedKinds are tried in dbt's order, which makes a number even of 007 and of 5%.
var seedKinds = []struct {
	kind  typed.Kind
	looks func() *regexp.Regexp
}{
	{typed.Int64, lazy.Regexp(`^[-+]?[$€£¥]?\d[\d,]*(\.0*)?%?$`)},
	{typed.Float64, lazy.Regexp(`^[-+]?[$€£¥]?(\d[\d,]*\.?\d*|\.\d+)([eE][-+]?\d+)?%?$`)},
	{typed.Date, lazy.Regexp(`^\d{4}-\d\d?-\d\d?$`)},
	{typed.Datetime, lazy.Regexp(`^\d{4}-\d\d?-\d\d?( \d\d?:\d\d:\d\d|T\d\d:\d\d[\d:.]*(Z|[-+][\d:]+)?)$`)},
	{typed.Bool, lazy.Regexp(`^(?i:true|false)$`)},
}

var numberTrimmings = lazy.Regexp(`[$€£¥,%]|\.0*%?$`)

// settleSeedColumn gives the type that dbt infers, and respells the cells as it loads them. It reads a declared column as text.
func settleSeedColumn(rows [][]string, at int, declared bool) typed.Kind {
	var values []string
	for _, row := range rows {
		if value := strings.TrimSpace(row[at]); value == "" || strings.EqualFold(value, "null") {
			row[at] = ""
		} else {
			values = append(values, value)
		}
	}
	for _, tried := range seedKinds {
		if declared || slices.ContainsFunc(values, func(value string) bool { return !tried.looks().MatchString(value) }) {
			continue
		}
		for _, row := range rows {
			if row[at] = strings.TrimSpace(row[at]); tried.kind.IsNumber() {
				row[at] = numberTrimmings().ReplaceAllString(row[at], "")
			}
		}
		return tried.kind
	}
	return typed.String
}

// seedTypes are each adapter's for text, an integer, a fraction and a time.
var seedTypes = map[string][4]string{
	"bigquery":   {"STRING", "INT64", "FLOAT64", "DATETIME"},
	"postgres":   {"text", "integer", "double precision", "timestamp without time zone"},
	"redshift":   {"character varying", "integer", "double precision", "timestamp without time zone"},
	"snowflake":  {"TEXT", "NUMBER", "FLOAT", "TIMESTAMP_NTZ"},
	"duckdb":     {"VARCHAR", "INTEGER", "DOUBLE", "TIMESTAMP"},
	"spark":      {"string", "bigint", "double", "timestamp"},
	"databricks": {"string", "bigint", "double", "timestamp"},
	"athena":     {"string", "integer", "double", "timestamp"},
}

func (p *Project) seedType(kind typed.Kind) string {
	types := seedTypes[p.warehouse().Traits().Name]
	if at := slices.Index([]typed.Kind{typed.String, typed.Int64, typed.Float64, typed.Datetime}, kind); at >= 0 {
		return types[at]
	}
	name := map[typed.Kind]string{typed.Date: "date", typed.Bool: "boolean"}[kind]
	if types[0] == strings.ToUpper(types[0]) {
		return strings.ToUpper(name)
	}
	return name
}
