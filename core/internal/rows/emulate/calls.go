package emulate

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/increlab/increlab/core/internal/dbt"
	"github.com/increlab/increlab/core/internal/diag"
	"github.com/increlab/increlab/core/internal/rows/engine"
	"github.com/increlab/increlab/core/internal/rows/translate/duck"
	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

// Call makes one of the table calls of BigQuery or Athena.
func (d *Database) Call(job dbt.Job, this []string) (err error) {
	defer func() { err = d.named(err) }()
	defer d.tidy()
	switch {
	case job.Call == "copy_table":
		source, partition, _ := strings.Cut(job.Source.Identifier, "$")
		return d.copyPartition(engine.Path(job.Source.Named(source)), this, partition)
	case job.Call == "delete_partitions":
		return d.deletePartitions(engine.Path(job.Relation), job.Where)
	case job.Call == "swap_table":
		return d.swap(engine.Path(job.Source), engine.Path(job.Relation))
	case job.Action == "update_structs":
		return diag.New(diag.Unsupported, messages.New("bigquery.struct_rows"))
	case job.Call == "update_schema":
		return d.addColumns(engine.Path(job.Relation), job.NewColumns)
	case job.Call != "delete_table":
		return duck.Unsupported(job.Call)
	}
	d.remove(engine.Path(job.Relation))
	return nil
}

// swap points a table at the files of another.
func (d *Database) swap(source, destination []string) error {
	from, err := d.writable(source)
	if err != nil {
		return err
	}
	t := *from
	t.path = destination
	d.put(t)
	return nil
}

// addColumns adds those of the columns that a table lacks, as NULL in every row.
func (d *Database) addColumns(path []string, columns []dbt.Column) error {
	t, err := d.writable(path)
	if err != nil {
		return err
	}
	var lacking []scenario.Column
	for _, c := range columns {
		if !slices.ContainsFunc(t.columns, func(old column) bool { return old.Name == c.Name }) {
			lacking = append(lacking, scenario.Column{Name: c.Name, Type: c.Type})
		}
	}
	added, err := d.parseColumns(lacking)
	if err != nil {
		return err
	}
	return d.reshape(t, slices.Concat(t.columns, added))
}

// copyPartition replaces a partition of destination with the same one of source. id is what follows the "$" in its name.
func (d *Database) copyPartition(source, destination []string, id string) error {
	from, err := d.writable(source)
	if err != nil {
		return err
	}
	label, ok := from.partitions.labelOf(id)
	if !ok {
		return duck.Reject(messages.New("emulate.no_partition", "table", from.name(), "id", id))
	}
	to, kept := &table{path: destination, columns: from.columns, partitions: from.partitions, clusterBy: from.clusterBy}, ""
	if d.find(destination) != nil {
		if to, err = d.writable(destination); err != nil {
			return err
		}
		kept = to.selectAll() + " WHERE " + to.partitionLabel() + " <> " + duck.Quote(label) + " UNION ALL "
	}
	if to.partitions != from.partitions {
		return duck.Reject(messages.New("emulate.copy_partitioning", "source", from.name(), "destination", to.name()))
	}
	if len(from.columns) != len(to.columns) || slices.ContainsFunc(to.columns, func(c column) bool {
		i := indexOf(from.columns, c.Name)
		return i < 0 || !from.columns[i].Type.Equal(c.Type)
	}) {
		return diag.New(duck.UnsupportedSQL, messages.New("emulate.copy_columns", "source", from.name(), "destination", to.name()))
	}
	return d.write(*to, kept+"SELECT "+strings.Join(from.valuesFor(to), ", ")+", "+d.stamp()+" FROM "+from.storage+
		" WHERE "+from.partitionLabel()+" = "+duck.Quote(label))
}

// labelOf reports false for an id that names no partition.
func (p partitioning) labelOf(id string) (string, bool) {
	switch {
	case !p.exists():
		return "", false
	case id == "__NULL__":
		return engine.NullPartition, true
	case id == "__UNPARTITIONED__":
		return outsidePartition, true
	case p.unit != "":
		at, err := time.Parse(timeUnits[p.unit].id, id)
		return at.Format(timeUnits[p.unit].label), err == nil
	}
	start, err := strconv.ParseInt(id, 10, 64)
	return strconv.FormatInt(start, 10), err == nil && p.start <= start && start < p.end && (start-p.start)%p.interval == 0
}
