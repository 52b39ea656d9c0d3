package panes_test

import "testing"

func TestStaticListFollowsTheFilter(t *testing.T) {
	const usual = "[current_date,current_date - 1]"
	for _, c := range []struct{ column, by, filter, want string }{
		{"d", "", "d >= current_date - 2", "[current_date,current_date - 1,current_date - 2]"},
		{"d", "", "d > date_sub(current_date(), interval 1 day)", "[current_date]"},
		{"d", "", "d between current_date - 2 and current_date - 1", "[current_date - 1,current_date - 2]"},
		{"date(made_at, 'Asia/Tokyo') as d", "", "date(made_at, 'Asia/Tokyo') >= current_date('Asia/Tokyo') - 1", "[current_date('Asia/Tokyo'),current_date('Asia/Tokyo') - 1]"},
		{"d", ", granularity: month", "d >= date_trunc(current_date, month)", "[date_trunc(current_date(), month)]"},
		{"made_at as d", ", data_type: timestamp", "made_at >= timestamp(current_date)", "[timestamp_trunc(current_timestamp(), day)]"},

		{"date(made_at, 'Asia/Tokyo') as d", "", "made_at >= timestamp(current_date - 3)", usual},
		{"d", "", "d >= (select max(d) - 3 from {{ this }})", usual},
		{"d", "", "loaded_on >= current_date - 3", usual},
		{"d", "", "d >= current_date - 400", usual},
	} {
		model := "select " + c.column + " from {{ ref('rides') }} {% if is_incremental() %} where " + c.filter + " {% endif %}"
		pane := paneOf(t, "insert_overwrite_static", model, "partition_by: {field: d"+c.by+"}", "")
		if list, _ := pane.Scenario.Override.Get("partitions"); asJSON(t, list) != c.want {
			t.Errorf("%s: got %s, want %s", c.filter, asJSON(t, list), c.want)
		}
	}
}
