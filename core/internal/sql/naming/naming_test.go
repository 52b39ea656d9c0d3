package naming

import (
	"strings"
	"testing"
)

func TestOnlyThePipelinesTimesAreLoadTimes(t *testing.T) {
	for want, names := range map[bool]string{
		true: `loaded_at _fivetran_synced updatedAt lastmodifieddate etl_tstamp _airbyte_emitted_at ingestion_time received_at arrived_at
			record_updated_timestamp_utc datetime_update approximate_arrival_timestamp modification_date max_loaded_at load_date imported_at dbt_processed_at`,
		false: `ordered_at arrival_time_interval arrival_time scheduled_arrival_time flight_arrived_at payment_received_date receivable_date
			insertion_order_start_date load_shedding_start changeover_date change_effective_date update_time_bucket`,
	} {
		for name := range strings.FieldsSeq(names) {
			if IsLoadTime(name) != want {
				t.Errorf("IsLoadTime(%q) should be %t", name, want)
			}
		}
	}
}
