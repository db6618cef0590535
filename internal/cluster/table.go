package cluster

import (
	"context"
	"errors"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/memo"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

// ErrNotFound means that the object is known not to exist. Any other error leaves that open.
var ErrNotFound = errors.New("not found")

// ErrNotServed means that the server answers 404 for a whole kind.
var ErrNotServed = errors.New("the server does not serve that kind")

type keyed interface{ Key() rbac.Ref }

// Table holds the objects of one kind, and reads each scope at most once. It is safe for concurrent use.
type Table[T keyed] struct {
	list func(ctx context.Context, namespace string) ([]T, error)
	get  func(ctx context.Context, ref rbac.Ref) (T, error)

	lists memo.Map[string, *listing[T]]
	gets  memo.Map[rbac.Ref, T]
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
			// Lists come in the order of their namespaces, so a group is nearly always one run, and needs no copy.
			for start, end := 0, 0; start < len(items); start = end {
				namespace := items[start].Key().Namespace
				for end < len(items) && items[end].Key().Namespace == namespace {
					end++
				}
				if run := items[start:end:end]; groups[namespace] == nil {
					groups[namespace] = run
				} else {
					groups[namespace] = append(groups[namespace], run...)
				}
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
	return &Table[T]{list: list, get: get}
}

// List returns the objects in a namespace, or all for "". With an error they are those that are known.
// The caller must not change them.
func (t *Table[T]) List(ctx context.Context, namespace string) ([]T, error) {
	if all, known := t.lists.Known(""); known && namespace != "" {
		return all.byNamespace()[namespace], nil
	}
	found, err := t.lists.Get(namespace, func() (*listing[T], error) {
		items, err := t.list(ctx, namespace)
		return newListing(items), err
	})
	return found.items, err
}

// Get returns one object, from a list where one was read.
func (t *Table[T]) Get(ctx context.Context, ref rbac.Ref) (T, error) {
	for _, namespace := range []string{"", ref.Namespace} {
		if found, known := t.lists.Known(namespace); known {
			return found.find(ref)
		}
	}
	return t.gets.Get(ref, func() (T, error) { return t.get(ctx, ref) })
}
