//go:build cgo

package soundness

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/increlab/increlab/core/scenario"
	"github.com/increlab/increlab/core/testkit/models"
)

const (
	denseRuns      = 10
	denseCustomers = 4
	aDay           = 24 * time.Hour
)

// denseOrder is one version of an order. It is there from loaded until gone, unless that is zero.
type denseOrder struct {
	key, status           string
	customer, amount      int
	ordered, loaded, gone time.Time
	// afterRun hides it from the runs up to this one, whatever its times.
	afterRun int
}

// denseHistory is a long, crowded history at random times. It shares no code with the search's own.
type denseHistory struct {
	*rand.Rand
	runs     []time.Time
	earliest time.Time
	orders   []denseOrder
	// retiered is the run from which the first customer has another tier, if any.
	retiered int
}

// newDenseHistory is ordinary, and crosses the end of a month. A batched model begins on 10 June, and has a job for each day.
func newDenseHistory(r *rand.Rand, batched bool) *denseHistory {
	first, past := time.Date(2025, time.Month(7+r.IntN(9)), -r.IntN(denseRuns-2), 0, 0, 0, 0, time.UTC), 45
	if batched {
		first, past = time.Date(2025, time.June, 23, 0, 0, 0, 0, time.UTC), 12
	}
	first = first.Add(time.Duration(r.IntN(24*60)) * time.Minute)
	h := &denseHistory{Rand: r, earliest: first.AddDate(0, 0, -past)}
	for day := range denseRuns {
		h.runs = append(h.runs, first.AddDate(0, 0, day))
	}
	for day := -past; day < denseRuns-1; day++ {
		count := oneOf(r, 0, 2, 8, 8, 12)
		if day < -3 || day == -1 && count == 0 {
			count = 1
		}
		for range count {
			at := h.within(first.AddDate(0, 0, day), aDay)
			h.add(at, at)
		}
	}
	return h
}

// within is a time that no run and no other row has.
func (h *denseHistory) within(start time.Time, span time.Duration) time.Time {
	for {
		at := start.Add(time.Duration(h.Int64N(int64(span/time.Second))) * time.Second)
		if at.Second() != 0 && !slices.ContainsFunc(h.orders, func(o denseOrder) bool { return o.loaded.Equal(at) || o.ordered.Equal(at) }) {
			return at
		}
	}
}

func (h *denseHistory) add(ordered, loaded time.Time) *denseOrder {
	n := len(h.orders) + 1
	h.orders = append(h.orders, denseOrder{
		key: strconv.Itoa(n), status: oneOf(h.Rand, "placed", "placed", "paid", "cancelled"), customer: 1 + h.IntN(denseCustomers), amount: 100 + n, ordered: ordered, loaded: loaded,
	})
	return &h.orders[n-1]
}

// earlier is one of the first count orders, which was there at a time and has not changed. Half the time it is a recent one.
func (h *denseHistory) earlier(count int, at time.Time) (*denseOrder, bool) {
	oldest := oneOf(h.Rand, h.earliest, at.Add(-2*aDay))
	for _, i := range h.Perm(count) {
		if o := &h.orders[i]; o.gone.IsZero() && o.loaded.Before(at) && o.loaded.After(oldest) {
			return o, true
		}
	}
	return nil, false
}

// suffer makes an event happen: many times over if it is one that befalls rows.
func (h *denseHistory) suffer(event scenario.Event) {
	run := 1 + h.IntN(denseRuns-2)
	switch event {
	case scenario.Ordinary:
	case scenario.Rerun:
		h.runs = slices.Insert(h.runs, run, h.runs[run])
	case scenario.MissedRun:
		h.runs = slices.Delete(h.runs, min(run, 3), min(run, 3)+1+h.IntN(6))
	case scenario.EmptyStart:
		h.orders = slices.DeleteFunc(h.orders, func(o denseOrder) bool { return o.loaded.Before(h.runs[0]) })
	case scenario.LookupChange:
		h.retiered = run + 1
	case scenario.NullKey:
		at := h.within(h.runs[run-1], aDay)
		h.add(at, at).key = ""
	case scenario.Tie:
		h.tie(run)
	default:
		ordinary := len(h.orders)
		for range 12 {
			h.befall(event, ordinary, h.within(h.runs[0], (denseRuns-1)*aDay))
		}
	}
}

// tie follows a day that has a row. After days without any, it would be a late row.
func (h *denseHistory) tie(run int) {
	newest := h.within(h.runs[run-1].Add(-aDay), aDay)
	h.add(newest, newest)
	for _, o := range h.orders {
		if o.loaded.Before(h.runs[run-1]) && o.loaded.After(newest) {
			newest = o.loaded
		}
	}
	h.add(newest, newest).afterRun = run
}

func (h *denseHistory) befall(event scenario.Event, ordinary int, at time.Time) {
	old, found := h.earlier(ordinary, at)
	if !found {
		return
	}
	if event == scenario.Update || event == scenario.MovedRow || event == scenario.Delete {
		old.gone = at
	}
	switch was := *old; event {
	case scenario.LateRow:
		h.add(h.within(was.ordered, at.Sub(was.ordered)+time.Minute).Add(-time.Minute), at)
	case scenario.Update:
		h.add(was.ordered, at).key = was.key
	case scenario.MovedRow:
		was.ordered, was.loaded, was.gone = at, at, time.Time{}
		h.orders = append(h.orders, was)
	case scenario.DuplicateKey:
		h.add(at, at).key = was.key
	}
}

// runsBefore counts the runs up to a time.
func (h *denseHistory) runsBefore(at time.Time) int {
	count, _ := slices.BinarySearchFunc(h.runs, at, time.Time.Compare)
	return count
}

// in gives a scenario these rows and runs.
func (h *denseHistory) in(s scenario.Scenario) scenario.Scenario {
	rows := h.orderRows(slices.ContainsFunc(s.Inputs, func(input scenario.Input) bool { return input.Ref == models.StoreOrders }))
	s.Inputs = slices.Clone(s.Inputs)
	for i, input := range s.Inputs {
		s.Inputs[i].CSV = "order_id,customer_id,status,amount,ordered_at,loaded_at,ordered_on,_first_run,_last_run\n" + rows[input.Ref]
		if input.Ref == models.Customers {
			s.Inputs[i].CSV = h.customers()
		}
	}
	for _, at := range h.runs {
		s.Timeline = append(s.Timeline, scenario.Moment{Now: at.Format(time.RFC3339)})
	}
	return s
}

// orderRows spells the rows of each input. With a store, it has the orders whose keys are odd.
func (h *denseHistory) orderRows(withStore bool) map[string]string {
	rows := map[string]string{}
	for _, o := range h.orders {
		first, last, input := max(h.runsBefore(o.loaded), o.afterRun)+1, len(h.runs), models.Orders
		if !o.gone.IsZero() {
			last = h.runsBefore(o.gone)
		}
		if key, _ := strconv.Atoi(o.key); withStore && key%2 == 1 {
			input = models.StoreOrders
		}
		if first <= last {
			rows[input] += fmt.Sprintf("%s,%d,%s,%d,%s,%s,%s,%d,%d\n", o.key, o.customer, o.status, o.amount,
				o.ordered.Format(time.DateTime), o.loaded.Format(time.DateTime), o.ordered.Format(time.DateOnly), first, last)
		}
	}
	return rows
}

func (h *denseHistory) customers() string {
	const unchanged = "customer_id,tier,_first_run,_last_run\n2,silver,,\n3,gold,,\n4,silver,,\n"
	if h.retiered == 0 {
		return unchanged + "1,bronze,,\n"
	}
	return unchanged + fmt.Sprintf("1,bronze,1,%d\n1,gold,%d,\n", h.retiered-1, h.retiered)
}

func oneOf[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }
