package project

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/analysis/usage"
	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/internal/sql/typed"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// unitTests are a project's, by package and model, and the files of their CSV fixtures, by package and name.
type unitTests struct {
	byModel  map[qualified][]scenario.Object
	fixtures map[qualified]string
}

func (u *unitTests) add(owner string, tests ...scenario.Object) {
	for _, test := range tests {
		if key := (qualified{owner, text(test, "model")}); !disabled(object(test, "config")) {
			u.byModel[key] = append(u.byModel[key], test)
		}
	}
}

// given is the rows that a unit test gives one input, after a header.
type given struct {
	node    *node
	records [][]string
}

// addGivenRows takes the rows of the model's fullest unit test. Those of two tests would repeat each other's keys.
func (p *Project) addGivenRows(s *scenario.Scenario, n *node) (notes []messages.Text) {
	var chosen []given
	name, most := "", 0
	for _, test := range p.unitTests.byModel[qualified{n.owner, n.name}] {
		if inputs, rows := p.givenBy(test, n.owner); rows > most {
			chosen, name, most = inputs, text(test, "name"), rows
		}
	}
	if chosen == nil {
		return nil
	}
	var used *usage.Usage
	model, done, err := p.parseLeniently(*s)
	defer done()
	if err == nil {
		used, _ = usage.Study(model, usage.Given{}) // Without it, the rows alone say what the columns are.
	}
	taken := false
	for _, g := range chosen {
		input := p.listedInput(s, g.node, n)
		if input == nil {
			continue
		}
		// An input with rows has just their columns, and a unit test may name only some.
		if len(input.Columns) == 0 && (used == nil || used.NeedsAllColumns(*input)) {
			notes = append(notes, messages.New("known.given_columns", "name", input.Name(), "test", name))
			continue
		}
		filled := g.fill(*input, used)
		if grid := samples.ReadGrid(filled); grid.Err != nil {
			notes = append(notes, messages.New("known.no_rows", "file", name, "problem", grid.Err.Message))
			continue
		}
		*input, taken = filled, true
	}
	if !taken {
		return notes
	}
	return append(notes, messages.New("known.given_rows", "test", name))
}

// givenBy leaves out the rows of {{ this }}, which runs make, and those that are SQL.
func (p *Project) givenBy(test scenario.Object, owner string) (inputs []given, rows int) {
	for _, entry := range objects(test, "given") {
		read, _ := p.resolveAll(scan("{{ "+text(entry, "input")+" }}").inputs, owner)
		if len(read) == 0 || text(entry, "format") == "sql" {
			continue
		}
		var records [][]string
		switch value := get(entry, "rows").(type) {
		case string:
			records = splitCSV(strings.TrimSpace(value), "")
		case []any:
			records = tabulate(objects(entry, "rows"))
		default:
			var problem messages.Text
			if records, problem = p.csv.read(p.unitTests.fixtures[qualified{owner, text(entry, "fixture")}], ""); !problem.IsZero() {
				continue
			}
		}
		if len(records) > 0 {
			inputs, rows = append(inputs, given{read[len(read)-1], records}), rows+len(records)-1
		}
	}
	return inputs, rows
}

// tabulate has a column for each key of any row.
func tabulate(rows []scenario.Object) [][]string {
	var header []string
	for _, member := range slices.Concat(rows...) {
		if !slices.Contains(header, member.Key) {
			header = append(header, member.Key)
		}
	}
	records := [][]string{header}
	for _, row := range rows {
		record := make([]string, len(header))
		for at, name := range header {
			if value := get(row, name); value != nil {
				if record[at] = scalarText(value); record[at] == "" && value != "" {
					record[at] = spellJSON(value)
				}
			}
		}
		records = append(records, record)
	}
	return records
}

// fill gives an input the rows. As in dbt, a column that they leave out is NULL.
func (g given) fill(input scenario.Input, used *usage.Usage) scenario.Input {
	var read []*usage.Column
	if used != nil && used.SourceOf(input) != nil {
		read = used.SourceOf(input).Read()
	}
	var written []scenario.Column
	for _, name := range g.records[0] {
		written = append(written, scenario.Column{Name: strings.TrimSpace(name)})
	}
	columns := slices.Clone(input.Columns)
	if len(columns) == 0 {
		columns = slices.Clone(written)
		for _, c := range read {
			if samples.ColumnAt(columns, c.Name) < 0 {
				columns = append(columns, scenario.Column{Name: c.Name})
			}
		}
	}
	records := make([][]string, len(g.records))
	for c, column := range columns {
		cells := make([]string, len(records))
		if at := samples.ColumnAt(written, column.Name); at >= 0 {
			for r, record := range g.records {
				cells[r] = strings.TrimSpace(record[at])
			}
		}
		cells[0] = column.Name
		for r, cell := range cells {
			records[r] = append(records[r], cell)
		}
		if at := slices.IndexFunc(read, func(c *usage.Column) bool { return strings.EqualFold(c.Name, column.Name) }); at >= 0 && column.Type == "" {
			columns[c].Type = typeUnshown(read[at].Kind(), cells[1:])
		}
	}
	if len(columns) > 0 {
		input.Columns, input.CSV = columns, spellCSV(records)
	}
	return input
}

// typeUnshown is the type that the model wants of a column, where its cells do not show it:
// dbt casts them, so they may be all NULL, or dates that stand for timestamps.
func typeUnshown(wanted typed.Kind, cells []string) string {
	shows := func(cell string) bool {
		return cell != "" && (!wanted.HasDate() || !samples.KindOf(cell).HasDate() || samples.KindOf(cell) == wanted)
	}
	if wanted.HasParts() || slices.ContainsFunc(cells, shows) {
		return ""
	}
	return string(wanted)
}
