// Package seeded runs property tests that give the same cases every time.
package seeded

import (
	"math/rand/v2"
	"testing"
)

// Random draws the values of one case.
type Random struct{ *rand.Rand }

// Cases runs a property once for each seed, and names the first seed that fails it.
func Cases(t *testing.T, count uint64, property func(Random) error) {
	t.Helper()
	for seed := range count {
		if err := property(Random{rand.New(rand.NewPCG(seed, 1))}); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

// Pick returns one of the values.
func Pick[T any](r Random, values ...T) T { return values[r.IntN(len(values))] }
