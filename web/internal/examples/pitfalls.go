package examples

import (
	"embed"
	"strings"

	"github.com/increlab/increlab/core/messages"
	"github.com/increlab/increlab/core/scenario"
)

//go:embed pitfalls rows
var gallery embed.FS

// Pitfall is a model that gets its rows wrong, and the edit that mends it.
type Pitfall struct {
	// ID names pitfalls/ID.sql.
	ID string
	// Adapter is empty for BigQuery.
	Adapter string
	input   scenario.Input
	rows    string
	// The fix replaces wrong with right in the model.
	wrong, right string
}

// Pitfalls lists the gallery in its order.
func Pitfalls() []Pitfall {
	visits, orders := scenario.Input{Ref: "visits", EventTime: "visited_at"}, scenario.Input{Ref: "orders"}
	deliveries, changes := scenario.Input{Ref: "deliveries"}, scenario.Input{Ref: "order_changes"}
	const (
		newest       = "select max(visited_at)\n"
		overwrite    = "incremental_strategy='insert_overwrite',\n"
		merge        = "incremental_strategy='merge',\n"
		yesterday    = "partitions=['current_date - 1']"
		bothDays     = "partitions=['current_date - 1', 'current_date - 2']"
		byOrderDate  = "partition_by={'field': 'order_date'}\n"
		endOfFilter  = "{% endif %}\n"
		newestChange = "qualify row_number() over (\n  partition by order_id order by updated_at desc\n) = 1\n"
	)
	return []Pitfall{
		{"time_zone", "", visits, "visits", "where datetime(visited_at) >", "where datetime(visited_at, 'Asia/Tokyo') >"},
		{"overlap", "", orders, "orders", "materialized='incremental'\n", "materialized='incremental',\n    unique_key='order_id'\n"},
		{"late_row", "", visits, "visits-late", newest, "select timestamp_sub(max(visited_at), interval 1 day)\n"},
		{"empty_table", "", visits, "visits-after-launch", newest, "select coalesce(max(visited_at), timestamp '2000-01-01')\n"},
		{"null_key", "", orders, "orders", "  coupon,\n", "  coalesce(coupon, 'none') as coupon,\n"},
		{"duplicate_keys", "", changes, "order-changes", endOfFilter, endOfFilter + newestChange},
		{"predicate", "", orders, "orders-updated", "current_date - 3'", "current_date - 90'"},
		{"deleted_upstream", "", orders, "orders-cancelled", merge + "    unique_key='order_id',\n", overwrite},
		{"part_of_month", "", orders, "orders", ">= current_date - 2", ">= date_trunc(current_date - 2, month)"},
		{"max_partition", "", visits, "visits", ">= _dbt_max_partition", ">= timestamp_trunc(_dbt_max_partition, day)"},
		{"static_list", "", orders, "orders", yesterday, bothDays},
		{"emptied_day", "", orders, "orders-day-emptied", byOrderDate, "partition_by={'field': 'order_date'},\n    " + bothDays + "\n"},
		{"moved_row", "", deliveries, "deliveries", overwrite, merge},
		{"null_partition", "", deliveries, "deliveries-unscheduled", "  due_date as due_on", "  coalesce(due_date, date '2099-12-31') as due_on"},
		{"batch_time_zone", "", visits, "visits", "'visited_jst',\n      'data_type': 'datetime'", "'visited_at',\n      'data_type': 'timestamp'"},
	}
}

// namePrefix starts a pitfall's model name, by which a link or a draft is still known for one.
const namePrefix = "pitfall_"

// PitfallOf finds the pitfall that a scenario began as.
func PitfallOf(s scenario.Scenario) (Pitfall, bool) {
	if id, named := strings.CutPrefix(s.Name, namePrefix); named {
		for _, pitfall := range Pitfalls() {
			if pitfall.ID == id {
				return pitfall.On(s.Adapter), true
			}
		}
	}
	return Pitfall{}, false
}

// Title names the mistake.
func (p Pitfall) Title() messages.Text { return messages.New("pitfall.title_" + p.ID) }

// Why explains it in two sentences.
func (p Pitfall) Why() messages.Text { return messages.New("pitfall.why_" + p.ID) }

// Remedy says what the fix does.
func (p Pitfall) Remedy() messages.Text { return messages.New("pitfall.fix_" + p.ID) }

// Load reads the failing scenario.
func (p Pitfall) Load() (scenario.Scenario, error) {
	model, err := gallery.ReadFile("pitfalls/" + p.ID + ".sql")
	if err != nil {
		return scenario.Scenario{}, err
	}
	rows, err := gallery.ReadFile("rows/" + p.rows + ".csv")
	p.input.CSV = string(rows)
	s := scenario.Scenario{Adapter: p.Adapter, Name: namePrefix + p.ID, Model: string(model), Inputs: []scenario.Input{p.input}, Timeline: threeDays()}
	if p.Adapter != "" {
		s.Model = elsewhereOn(p.Adapter).model(s.Model)
	}
	return s, err
}

// threeDays is a run a day, ending at the default clock.
func threeDays() []scenario.Moment {
	return []scenario.Moment{{Now: "2025-06-21T03:00:00Z"}, {Now: "2025-06-22T03:00:00Z"}, {Now: scenario.DefaultNow}}
}

// Fix mends a model. It reports false if the model is mended already, or has been edited beyond the fix.
func (p Pitfall) Fix(model string) (string, bool) {
	if strings.Contains(model, p.right) || !strings.Contains(model, p.wrong) {
		return model, false
	}
	return strings.Replace(model, p.wrong, p.right, 1), true
}

// Unfix brings the mistake back. It reports false if the model does not have the fix.
func (p Pitfall) Unfix(model string) (string, bool) {
	return strings.Replace(model, p.right, p.wrong, 1), strings.Contains(model, p.right)
}
