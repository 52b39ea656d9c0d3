package parallel

import (
	"slices"
	"testing"
)

func TestStreamHandsOverInOrderBeforeTheEnd(t *testing.T) {
	firstTaken := make(chan struct{})
	var taken []int
	Stream([]int{0, 1, 2, 3}, func(n int) int {
		if n == 1 {
			<-firstTaken
		}
		return n
	}, func(n int) {
		if taken = append(taken, n); n == 0 {
			close(firstTaken)
		}
	})
	if !slices.Equal(taken, []int{0, 1, 2, 3}) {
		t.Errorf("took %v", taken)
	}
}
