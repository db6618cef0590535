package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector sets the garbage collector's pace, now and after each collection. Most runs have a small heap, on which the
// default spends a sixth of the CPU time. With the heap of a large dump, the same pace would more than double the memory.
func paceCollector() {
	const smallHeap, relaxed, tight = 64 << 20, 160, 60
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	if metrics.Read(live); live[0].Value.Uint64() > smallHeap {
		debug.SetGCPercent(tight)
		return
	}
	debug.SetGCPercent(relaxed)
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceCollector() }, struct{}{})
}
