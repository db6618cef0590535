package diagnose

import (
	"sync"
)

// memo computes the value for each key once. It is safe for concurrent use.
type memo[Key comparable, Value any] struct {
	mu     sync.Mutex
	values map[Key]func() Value
}

func (m *memo[Key, Value]) get(key Key, compute func() Value) Value {
	m.mu.Lock()
	if m.values == nil {
		m.values = map[Key]func() Value{}
	}
	value := m.values[key]
	if value == nil {
		value = sync.OnceValue(compute)
		m.values[key] = value
	}
	m.mu.Unlock()
	return value()
}

// together runs the functions at once and waits for them all.
func together(functions ...func()) {
	var running sync.WaitGroup
	for _, function := range functions {
		running.Go(function)
	}
	running.Wait()
}
