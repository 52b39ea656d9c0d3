package rowsview

import (
	"cmp"
	"html"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/increlab/increlab/core/internal/lazy"
	"github.com/increlab/increlab/core/scenario"
)

// maxColumns is as many as can be told apart in a narrow pane. Past it, neighbouring partitions share a column.
const maxColumns = 20

// cell is what a run did to a partition. Where partitions share a column, the highest wins.
type cell int

const (
	absent cell = iota
	kept
	touched
)

// Picture is the runs against the partitions.
type Picture struct {
	// Partitions are in order. A table without any has the one partition "".
	Partitions []string
	// PerColumn is how many partitions a column stands for.
	PerColumn int
	// Runs has each run's cells, as one element of HTML.
	Runs []string
}

// Draw makes the picture.
func Draw(runs []scenario.RunResult) Picture {
	seen, states := map[string]bool{}, make([]map[string]cell, len(runs))
	for i, run := range runs {
		states[i] = map[string]cell{}
		for _, mark := range run.Marks {
			states[i][mark.Partition], seen[mark.Partition] = kept, true
		}
		for _, partition := range touchedBy(run) {
			states[i][partition], seen[partition] = touched, true
		}
	}
	picture := Picture{Partitions: slices.SortedFunc(maps.Keys(seen), comparePartitions)}
	picture.PerColumn = max(1, (len(seen)+maxColumns-1)/maxColumns)
	for _, state := range states {
		picture.Runs = append(picture.Runs, picture.cells(state))
	}
	return picture
}

// touchedBy adds to Touched what the rows show, since a table without partitions lists none.
func touchedBy(run scenario.RunResult) []string {
	partitions := slices.Concat(run.Touched, run.DeletedFrom)
	for _, mark := range run.Marks {
		if mark.Change != "" {
			partitions = append(partitions, mark.Partition)
		}
	}
	slices.SortFunc(partitions, comparePartitions)
	return slices.Compact(partitions)
}

// Touched names the partitions that a run touched, in order. It is empty for a table without partitions.
func Touched(run scenario.RunResult) []string {
	return slices.DeleteFunc(touchedBy(run), func(partition string) bool { return partition == "" })
}

// Partitioned reports whether the table has partitions.
func (p Picture) Partitioned() bool {
	return slices.ContainsFunc(p.Partitions, func(partition string) bool { return partition != "" })
}

func (p Picture) cells(state map[string]cell) string {
	var out strings.Builder
	out.WriteString(`<span class="cells" aria-hidden="true">`)
	for column := range slices.Chunk(p.Partitions, p.PerColumn) {
		highest := absent
		for _, partition := range column {
			highest = max(highest, state[partition])
		}
		class := [...]string{"absent", "kept", "touched"}[highest]
		out.WriteString(`<i class="cell-` + class + `" title="` + html.EscapeString(Range(column)) + `"></i>`)
	}
	return out.String() + "</span>"
}

// Range names the first and the last of some partitions.
func Range(partitions []string) string {
	if len(partitions) < 2 {
		return strings.Join(partitions, "")
	}
	return partitions[0] + " … " + partitions[len(partitions)-1]
}

var lastNumber = lazy.Regexp(`^\d{4}(?:-(\d\d))?(?:-(\d\d))?(?:[ T](\d\d)[:0]*)?$`)

// Ticks labels each column with its hour, day or month. It is empty where such labels would not fit.
func (p Picture) Ticks() []string {
	const room = 10
	if len(p.Partitions) > room || !p.Partitioned() {
		return nil
	}
	ticks := slices.Clone(p.Partitions)
	for i, partition := range ticks {
		if parts := lastNumber().FindStringSubmatch(partition); parts != nil {
			ticks[i] = cmp.Or(parts[3], parts[2], parts[1], partition)
		} else if partition == nullPartition {
			ticks[i] = "∅"
		}
	}
	return ticks
}

const nullPartition = "NULL"

// comparePartitions puts NULL first, and integer ranges in the order of their numbers.
func comparePartitions(a, b string) int {
	rank := func(partition string) (int, int64) {
		if partition == nullPartition {
			return 0, 0
		}
		if number, err := strconv.ParseInt(partition, 10, 64); err == nil {
			return 1, number
		}
		return 2, 0
	}
	rankA, numberA := rank(a)
	rankB, numberB := rank(b)
	return cmp.Or(cmp.Compare(rankA, rankB), cmp.Compare(numberA, numberB), strings.Compare(a, b))
}

var dayAndMinute = lazy.Regexp(`^\d{4}-(\d\d-\d\d)(?:[ T](\d\d:\d\d))?`)

// ShortTime is a run's clock without the year, the seconds and the zone.
func ShortTime(now string) string {
	if parts := dayAndMinute().FindStringSubmatch(now); parts != nil {
		return strings.TrimSpace(parts[1] + " " + parts[2])
	}
	return now
}
