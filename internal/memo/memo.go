// Package memo remembers the results of reads, so that concurrent diagnoses send each request once.
package memo

import "sync"

// Map holds one result for each key. The zero value is ready, and it is safe for concurrent use.
type Map[Key comparable, Value any] struct {
	mu      sync.Mutex
	results map[Key]func() (Value, error)
}

// Get returns the result for the key. The first caller computes it, and the others wait.
func (m *Map[Key, Value]) Get(key Key, compute func() (Value, error)) (Value, error) {
	m.mu.Lock()
	if m.results == nil {
		m.results = map[Key]func() (Value, error){}
	}
	result, started := m.results[key]
	if !started {
		result = sync.OnceValues(compute)
		m.results[key] = result
	}
	m.mu.Unlock()
	return result()
}

// Known waits for the key's result if someone has asked for it, and reports whether that succeeded.
func (m *Map[Key, Value]) Known(key Key) (value Value, known bool) {
	m.mu.Lock()
	result, started := m.results[key]
	m.mu.Unlock()
	if !started {
		return value, false
	}
	value, err := result()
	return value, err == nil
}
