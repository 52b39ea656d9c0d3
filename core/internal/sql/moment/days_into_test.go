package moment

import (
	"testing"
	"time"
)

func TestDaysIntoIsTheFurthestFromAUnitsStart(t *testing.T) {
	for g := range Grain(len(grains)) {
		most := 0
		for at := time.Date(2024, 1, 1, 23, 59, 0, 0, time.UTC); at.Year() == 2024; at = at.Add(day) {
			most = max(most, int(at.Sub(g.Floor(at))/day))
		}
		if got := g.DaysInto(); got != most {
			t.Errorf("%s: got %d, want %d", g, got, most)
		}
	}
}
