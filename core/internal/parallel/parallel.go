// Package parallel spreads independent work over the processor's cores. Results keep their order, so a caller cannot tell.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map gives work's result for each item. A panic in work is raised again in the caller, which can recover from it.
func Map[Item, Result any](items []Item, work func(Item) Result) []Result {
	results, panics := make([]Result, len(items)), make([]any, len(items))
	do := func(i int) {
		defer func() { panics[i] = recover() }()
		results[i] = work(items[i])
	}
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(len(items), runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(taken.Add(1)); i <= len(items); i = int(taken.Add(1)) {
				do(i - 1)
			}
		})
	}
	workers.Wait()
	for _, raised := range panics {
		if raised != nil {
			panic(raised)
		}
	}
	return results
}

// Stream is Map for results that are wanted early. take gets each as soon as those before it have been taken, one at a time.
func Stream[Item, Result any](items []Item, work func(Item) Result, take func(Result)) {
	var lock sync.Mutex
	waiting, next, places := map[int]Result{}, 0, make([]int, len(items))
	for i := range places {
		places[i] = i
	}
	Map(places, func(i int) struct{} {
		result := work(items[i])
		lock.Lock()
		defer lock.Unlock()
		waiting[i] = result
		for first, ready := waiting[next]; ready; first, ready = waiting[next] {
			delete(waiting, next)
			next++
			take(first)
		}
		return struct{}{}
	})
}
