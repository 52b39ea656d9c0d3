package project

import (
	"slices"
	"strings"

	"github.com/increlab/increlab/core/internal/sql/samples"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// addKnown gives a model's inputs what the project says of them: their keys, load times, partitions and rows.
func (p *Project) addKnown(s *scenario.Scenario, n *node, read []*node) (notes []messages.Text) {
	for _, upstream := range read {
		input := p.listedInput(s, upstream, n)
		if input == nil {
			continue
		}
		has := func(name string) bool { return p.mayHaveColumn(upstream, name) }
		input.Key = p.keyOf(upstream, has)
		if field := columnName(upstream.loadedAt); has(field) {
			input.LoadedAt = field
		}
		input.PartitionBy, input.ClusterBy = p.layoutOf(upstream)
		if upstream.kind == seedKind {
			seed := upstream.seed()
			if seed.columns != nil {
				input.Columns, input.CSV = slices.Clone(seed.columns), seed.csv
			}
			if !seed.problem.IsZero() {
				notes = append(notes, messages.New("known.no_rows", "file", upstream.path, "problem", seed.problem))
			}
		}
	}
	return append(notes, p.addGivenRows(s, n)...)
}

// listedInput finds a node among the inputs of its reader's scenario.
func (p *Project) listedInput(s *scenario.Scenario, n, reader *node) *scenario.Input {
	name := dotted(n.source, n.name)
	if n.kind != sourceKind {
		name = p.listedName(n, reader.owner)
	}
	if at := slices.IndexFunc(s.Inputs, func(input scenario.Input) bool { return input.Name() == name }); at >= 0 {
		return &s.Inputs[at]
	}
	return nil
}

// columnName is "" for an expression, which a test, a unique_key and a loaded_at_field may each be.
func columnName(text string) string {
	if name := strings.Trim(text, " `\""); samples.IsIdentifier(name) {
		return name
	}
	return ""
}

func (p *Project) mayHaveColumn(n *node, name string) bool {
	columns := p.columnsOf(n)
	return name != "" && (columns == nil || samples.ColumnAt(columns, name) >= 0)
}

// keyOf prefers a primary key, then what is unique and never NULL, then what is unique, and last what a merge goes by.
func (p *Project) keyOf(n *node, has func(column string) bool) scenario.Names {
	filled := slices.DeleteFunc(slices.Clone(n.tested.unique), func(key []string) bool {
		return slices.ContainsFunc(key, func(name string) bool { return !slices.Contains(n.tested.notNull, name) })
	})
	candidates := slices.Concat([][]string{n.tested.primary}, filled, n.tested.unique)
	// Under delete+insert a unique_key often names a whole day, and a snapshot has many rows of one.
	if config := p.configOf(n); text(config, "materialized") == "incremental" && slices.Contains([]string{"", "merge"}, text(config, "incremental_strategy")) {
		candidates = append(candidates, strings.Split(strings.Join(texts(get(config, "unique_key")), ","), ","))
	}
	for _, candidate := range candidates {
		var key scenario.Names
		for _, part := range candidate {
			key = append(key, columnName(part))
		}
		if len(key) > 0 && !slices.ContainsFunc(key, func(name string) bool { return !has(name) }) {
			return key
		}
	}
	return nil
}

// layoutOf is how a table that dbt builds on BigQuery is divided. Of a view or a source, the project does not tell.
func (p *Project) layoutOf(n *node) (partitionBy scenario.Object, clusterBy scenario.Names) {
	config := p.configOf(n)
	isTable := n.kind == seedKind || n.kind == snapshotKind || slices.Contains([]string{"table", "incremental"}, text(config, "materialized"))
	if !isTable || p.warehouse().Traits().Name != "bigquery" || !p.fromManifest && n.examined().unparsed {
		return nil, nil
	}
	partitionBy, clusterBy = object(config, "partition_by"), texts(get(config, "cluster_by"))
	if get(config, "partition_by") == nil {
		partitionBy = scenario.Object{}
	} else if columnName(text(partitionBy, "field")) == "" {
		return nil, nil
	}
	return partitionBy, clusterBy
}
