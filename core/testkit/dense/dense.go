// Package dense makes long, crowded histories of rows and runs for the generated models. It shares no code with the probe's own.
package dense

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
	runCount      = 10
	customerCount = 4
	anyAge        = 1000
	aDay          = 24 * time.Hour
)

// order is one version of an order. It is there from loaded until gone, unless that is zero.
type order struct {
	key, status           string
	customer, amount      int
	ordered, loaded, gone time.Time
	// afterRun hides it from the runs up to this one, whatever its times.
	afterRun int
}

// History is orders and daily runs, at random times.
type History struct {
	random   *rand.Rand
	runs     []time.Time
	earliest time.Time
	orders   []order
	// retiered is the run from which the first customer has another tier, if any.
	retiered int
}

// New is ordinary, and crosses the end of a month. A batched model begins on 10 June, and has a job for each day.
func New(r *rand.Rand, batched bool) *History {
	first, past := time.Date(2025, time.Month(7+r.IntN(9)), -r.IntN(runCount-2), 0, 0, 0, 0, time.UTC), 45
	if batched {
		first, past = time.Date(2025, time.June, 23, 0, 0, 0, 0, time.UTC), 12
	}
	first = first.Add(time.Duration(r.IntN(24*60)) * time.Minute)
	h := &History{random: r, earliest: first.AddDate(0, 0, -past)}
	for day := range runCount {
		h.runs = append(h.runs, first.AddDate(0, 0, day))
	}
	for day := -past; day < runCount-1; day++ {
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
func (h *History) within(start time.Time, span time.Duration) time.Time {
	for {
		at := start.Add(time.Duration(h.random.Int64N(int64(span/time.Second))) * time.Second)
		if at.Second() != 0 && !slices.ContainsFunc(h.orders, func(o order) bool { return o.loaded.Equal(at) || o.ordered.Equal(at) }) {
			return at
		}
	}
}

func (h *History) add(ordered, loaded time.Time) *order {
	n := len(h.orders) + 1
	h.orders = append(h.orders, order{
		key: strconv.Itoa(n), status: oneOf(h.random, "placed", "placed", "paid", "cancelled"), customer: 1 + h.random.IntN(customerCount), amount: 100 + n, ordered: ordered, loaded: loaded,
	})
	return &h.orders[n-1]
}

// earlier is one of the first count orders, placed since one time, which was there at another and has not changed. Half the time it is a recent one.
func (h *History) earlier(count int, since, at time.Time) (*order, bool) {
	oldest := oneOf(h.random, h.earliest, at.Add(-2*aDay))
	for _, i := range h.random.Perm(count) {
		if o := &h.orders[i]; o.gone.IsZero() && o.loaded.Before(at) && o.loaded.After(oldest) && o.ordered.After(since) {
			return o, true
		}
	}
	return nil, false
}

// Suffer makes an event happen: many times over if it is one that befalls rows, and to rows of any age.
func (h *History) Suffer(event scenario.Event) { h.SufferWithin(event, anyAge) }

// SufferWithin spares the rows that are more than some days old.
func (h *History) SufferWithin(event scenario.Event, days int) {
	run := 1 + h.random.IntN(runCount-2)
	switch event {
	case scenario.Ordinary:
	case scenario.Rerun:
		h.runs = slices.Insert(h.runs, run, h.runs[run])
	case scenario.MissedRun:
		h.runs = slices.Delete(h.runs, min(run, 3), min(run, 3)+1+h.random.IntN(6))
	case scenario.EmptyStart:
		h.orders = slices.DeleteFunc(h.orders, func(o order) bool { return o.loaded.Before(h.runs[0]) })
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
			h.befall(event, ordinary, h.within(h.runs[0], (runCount-1)*aDay), days)
		}
	}
}

// tie follows a day that has a row. After days without any, it would be a late row.
func (h *History) tie(run int) {
	newest := h.within(h.runs[run-1].Add(-aDay), aDay)
	h.add(newest, newest)
	for _, o := range h.orders {
		if o.loaded.Before(h.runs[run-1]) && o.loaded.After(newest) {
			newest = o.loaded
		}
	}
	h.add(newest, newest).afterRun = run
}

func (h *History) befall(event scenario.Event, ordinary int, at time.Time, days int) {
	// A late row may be a minute older than the one that it follows.
	old, found := h.earlier(ordinary, at.AddDate(0, 0, -days).Add(time.Minute), at)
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
func (h *History) runsBefore(at time.Time) int {
	count, _ := slices.BinarySearchFunc(h.runs, at, time.Time.Compare)
	return count
}

// In gives a scenario these rows and runs.
func (h *History) In(s scenario.Scenario) scenario.Scenario {
	rows := h.orderRows(slices.ContainsFunc(s.Inputs, func(input scenario.Input) bool { return input.Ref == models.StoreOrders }))
	s.Inputs = slices.Clone(s.Inputs)
	for i, input := range s.Inputs {
		s.Inputs[i].CSV = "order_id,customer_id,status,amount,ordered_at,loaded_at,ordered_on,_first_run,_last_run\n" + rows[input.Ref]
		if input.Ref == models.Customers {
			s.Inputs[i].CSV = h.customers()
		}
	}
	s.Timeline = nil
	for _, at := range h.runs {
		s.Timeline = append(s.Timeline, scenario.Moment{Now: at.Format(time.RFC3339)})
	}
	return s
}

// orderRows spells the rows of each input. With a store, it has the orders whose keys are odd.
func (h *History) orderRows(withStore bool) map[string]string {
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

func (h *History) customers() string {
	const unchanged = "customer_id,tier,_first_run,_last_run\n2,silver,,\n3,gold,,\n4,silver,,\n"
	if h.retiered == 0 {
		return unchanged + "1,bronze,,\n"
	}
	return unchanged + fmt.Sprintf("1,bronze,1,%d\n1,gold,%d,\n", h.retiered-1, h.retiered)
}

func oneOf[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }
