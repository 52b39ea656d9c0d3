//go:build cgo

package probe

import (
	"testing"

	"github.com/increlab/increlab/core/scenario"
)

func TestDefaultsThatASchedulerReplaces(t *testing.T) {
	const (
		days     = "date(sent_at) between date('{{ var('span_start') }}') and date('{{ var('span_end') }}')"
		instants = "synced_at between timestamp('{{ var('span_start') }}') and timestamp('{{ var('span_end') }}')"
		newRule  = " where date(sent_at) >= '2024-05-01' and "
		picked   = "date('{{ var('edition') }}')"
	)
	type verdicts = map[scenario.Event]string
	for name, c := range map[string]struct {
		scenario.Scenario
		want verdicts
	}{
		"a day that is picked": {
			model(byDay, parcel, "where date(sent_at) in (date_sub("+picked+", interval 1 day), "+picked+")"), verdicts{scenario.Ordinary: "holds"},
		},
		"a day that is left out stays fixed": {
			model(byParcel, parcel, "where date(sent_at) != "+picked), verdicts{scenario.Ordinary: "holds"},
		},
		"a window of instants": {
			model(byParcel, parcel, "where "+days+" and "+instants), verdicts{scenario.Ordinary: "holds"},
		},
		"a window that bounds a full refresh too": {
			model(byDay, parcel+newRule+days, ""), verdicts{scenario.Ordinary: "holds", scenario.Rerun: "holds", scenario.LateRow: "needs_values"},
		},
		"a window from the environment's defaults": {
			model(byParcel, parcel, "where date(sent_at) between date('{{ var('load_start') }}') and date('{{ var('load_end') }}')"), verdicts{scenario.Ordinary: "holds"},
		},
		"a list of days as text": {
			model(byDay, parcel, "where cast(date(sent_at) as string) in (cast(current_date as string), cast(date_sub(current_date, interval 1 day) as string))"),
			verdicts{scenario.Ordinary: "holds"},
		},
		"a bounded full refresh whose runs lose rows": {
			model(byDay, parcel+newRule+days, "and extract(hour from sent_at) < 12"), verdicts{scenario.Ordinary: "needs_rows"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.Vars = scenario.Object{
				{Key: "span_start", Value: "2021-03-01T00:00:00"}, {Key: "span_end", Value: "2021-03-02T01:00:00"}, {Key: "edition", Value: "2021-03-01"},
				{Key: "load_start", Value: "{{ env_var('FROM', '2021-03-01') }}"}, {Key: "load_end", Value: "{{ env_var('TO', '2021-03-02') }}"},
			}
			got := verdicts{}
			Search(newSimulator(t), c.Scenario, Options{
				Progress: func(found Found) {
					for _, result := range found.Results {
						if _, wanted := c.want[result.Event]; wanted {
							got[result.Event] = brief(result)
						}
					}
				},
				Stop: func() bool { return len(got) == len(c.want) },
			})
			for event, want := range c.want {
				if got[event] != want {
					t.Errorf("%s: got %q, want %q", event, got[event], want)
				}
			}
		})
	}
}
