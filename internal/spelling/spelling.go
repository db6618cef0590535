// Package spelling finds the names that someone probably meant.
package spelling

import (
	"cmp"
	"slices"
	"strings"
)

const (
	maxSuggestions = 3
	// minPart keeps short words such as "sa" from resembling every name that has them.
	minPart = 4
)

// Typo reports whether two names differ by no more than a slip of the hand or of case.
func Typo(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	allowed := min(len(a), len(b), 8) / 4
	return max(len(a)-len(b), len(b)-len(a)) <= allowed && distance(a, b) <= allowed
}

// OneSlip reports whether two long names differ by one letter, or by one swap.
func OneSlip(a, b string) bool {
	const minLength = 7
	return min(len(a), len(b)) >= minLength && max(len(a)-len(b), len(b)-len(a)) <= 1 && distance(a, b) == 1
}

// Similar reports whether one name is a typo of the other, or the other with a prefix or a suffix.
func Similar(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return Typo(a, b) || len(a) >= minPart && (strings.HasPrefix(b, a) || strings.HasSuffix(b, a))
}

// Alike reports whether two names are typos of each other, or differ only in the words with which they start,
// as those do that two releases of a chart give one account.
func Alike(a, b string) bool {
	const minShared = 2
	x, y := strings.Split(a, "-"), strings.Split(b, "-")
	shared := 0
	for shared < min(len(x), len(y)) && x[len(x)-1-shared] == y[len(y)-1-shared] {
		shared++
	}
	return Typo(a, b) || shared >= minShared && 2*shared > max(len(x), len(y))
}

// Closest returns the few candidates that are similar to name, nearest first.
func Closest(name string, candidates []string) []string {
	near := slices.DeleteFunc(slices.Clone(candidates), func(c string) bool { return !Similar(name, c) })
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(distance(name, a), distance(name, b)) })
	return near[:min(len(near), maxSuggestions)]
}

// distance counts the insertions, deletions, substitutions and swaps that turn a into b.
func distance(a, b string) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(previous[j], row[j-1], previous[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = min(row[j], previous[j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, previous, row = previous, row, older
	}
	return previous[len(b)]
}

// Matches reports whether text fits a pattern in which * stands for any text and ? for one character.
func Matches(pattern, text string) bool {
	p, t, star, resume := 0, 0, -1, 0
	for t < len(text) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			star, resume = p, t
			p++
		case p < len(pattern) && (pattern[p] == '?' || pattern[p] == text[t]):
			p, t = p+1, t+1
		case star >= 0:
			resume++
			p, t = star+1, resume
		default:
			return false
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}
