package cluster

import (
	"context"
	"errors"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

// ErrNotFound means that the object is known not to exist. Any other error leaves that open.
var ErrNotFound = errors.New("not found")

type keyed interface{ Key() rbac.Ref }

// Table holds the objects of one kind, and reads each scope at most once. It is safe for concurrent use.
type Table[T keyed] struct {
	list func(ctx context.Context, namespace string) ([]T, error)
	get  func(ctx context.Context, ref rbac.Ref) (T, error)

	mu    sync.Mutex
	lists map[string]func() (*listing[T], error)
	gets  map[rbac.Ref]func() (T, error)
}

type listing[T keyed] struct {
	items       []T
	byNamespace func() map[string][]T
	byRef       func() map[rbac.Ref]int
}

func newListing[T keyed](items []T) *listing[T] {
	return &listing[T]{
		items: items,
		byNamespace: sync.OnceValue(func() map[string][]T {
			groups := map[string][]T{}
			for _, item := range items {
				groups[item.Key().Namespace] = append(groups[item.Key().Namespace], item)
			}
			return groups
		}),
		byRef: sync.OnceValue(func() map[rbac.Ref]int {
			positions := make(map[rbac.Ref]int, len(items))
			for i, item := range items {
				positions[item.Key()] = i
			}
			return positions
		}),
	}
}

func (l *listing[T]) find(ref rbac.Ref) (item T, err error) {
	if i, found := l.byRef()[ref]; found {
		return l.items[i], nil
	}
	return item, ErrNotFound
}

func newTable[T keyed](list func(context.Context, string) ([]T, error), get func(context.Context, rbac.Ref) (T, error)) *Table[T] {
	return &Table[T]{list: list, get: get, lists: map[string]func() (*listing[T], error){}, gets: map[rbac.Ref]func() (T, error){}}
}

// List returns the objects in a namespace, or all for "". The caller must not change them.
func (t *Table[T]) List(ctx context.Context, namespace string) ([]T, error) {
	if all := t.listed(""); all != nil && namespace != "" {
		return all.byNamespace()[namespace], nil
	}
	t.mu.Lock()
	read, started := t.lists[namespace]
	if !started {
		read = sync.OnceValues(func() (*listing[T], error) {
			items, err := t.list(ctx, namespace)
			return newListing(items), err
		})
		t.lists[namespace] = read
	}
	t.mu.Unlock()
	found, err := read()
	return found.items, err
}

// Get returns one object, from a list where one was read.
func (t *Table[T]) Get(ctx context.Context, ref rbac.Ref) (T, error) {
	for _, scope := range []string{"", ref.Namespace} {
		if found := t.listed(scope); found != nil {
			return found.find(ref)
		}
	}
	t.mu.Lock()
	read, started := t.gets[ref]
	if !started {
		read = sync.OnceValues(func() (T, error) { return t.get(ctx, ref) })
		t.gets[ref] = read
	}
	t.mu.Unlock()
	return read()
}

// listed waits for a list of the scope that was started, and returns nil if none succeeded.
func (t *Table[T]) listed(scope string) *listing[T] {
	t.mu.Lock()
	read, started := t.lists[scope]
	t.mu.Unlock()
	if !started {
		return nil
	}
	if found, err := read(); err == nil {
		return found
	}
	return nil
}
