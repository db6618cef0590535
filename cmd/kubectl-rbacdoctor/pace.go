package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector sets the garbage collector's pace, now and after each collection. On the heap of most runs, the default
// spends a sixth of the CPU time. With the heap of a large dump, it would double the memory.
func paceCollector() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthPercent(live[0].Value.Uint64()))
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceCollector() }, struct{}{})
}

// growthPercent lets the heap grow by a fixed room, within bounds. That of one account's diagnosis gets less.
func growthPercent(liveBytes uint64) int {
	const oneAccount, room = 8 << 20, 48 << 20
	if liveBytes < oneAccount {
		return 160
	}
	return int(min(max(100*room/liveBytes, 45), 300))
}
