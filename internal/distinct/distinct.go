// Package distinct builds short lists that keep their order and hold nothing twice.
package distinct

import "slices"

// Append appends the values that the list lacks. It leaves out zero values, such as empty sentences.
func Append[T comparable](list []T, values ...T) []T {
	var zero T
	for _, value := range values {
		if value != zero && !slices.Contains(list, value) {
			list = append(list, value)
		}
	}
	return list
}
