package podfit

import (
	"regexp"
	"strconv"
	"strings"
)

// fieldError is one entry in the list of an SCC refusal.
type fieldError struct {
	// scc is empty where the entry does not say whose it is: for volumes, seccomp and sysctls,
	// and in older releases for all that concerns a container.
	scc string
	// path is the field, or the SCC's name in an entry that calls it not usable.
	path string
	// invalid marks an entry that quotes the pod's value; the others only have a reason.
	invalid       bool
	value, reason string
}

// plainText undoes what logs and YAML do to a message: it drops quotes and escapes, and joins lines.
func plainText(text string) string {
	unquoted := strings.NewReplacer(`\n`, " ", `\`, "", `"`, "").Replace(text)
	return strings.Join(strings.Fields(unquoted), " ")
}

// fieldErrorsIn splits a list in plain text. Commas or only spaces lie between the entries, so each runs
// up to the start of the next. An entry that ends within its value is left out.
func fieldErrorsIn(list string) []fieldError {
	start := regexp.MustCompile(`(?:provider ([^ :]+): )?([\w.][^ :]*): (Invalid value|Forbidden|Required value):? ?`)
	value := regexp.MustCompile(`^(\[\]int64\{[^}]*\}|\[[^\]]*\]|[^ \[\]]*?)(?:: |:$|,? |\])`)
	starts := start.FindAllStringIndex(list, -1)
	var entries []fieldError
	for i, at := range starts {
		end := len(list)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		head := start.FindStringSubmatch(list[at[0]:at[1]])
		entry := fieldError{scc: head[1], path: head[2], reason: list[at[1]:end]}
		if match := value.FindStringSubmatch(entry.reason); match != nil && head[3] == "Invalid value" {
			entry.invalid, entry.value = true, match[1]
		}
		entries = append(entries, entry)
	}
	return entries
}

// field splits the path into the last name, without an index, and what comes before it.
func (e fieldError) field() (parent, name string) {
	dot := strings.LastIndex(e.path, ".")
	name, _, _ = strings.Cut(e.path[dot+1:], "[")
	return e.path[:max(dot, 0)], name
}

// numbers reads a value such as 5, [5,6] or []int64{5, 6}.
func (e fieldError) numbers() []int64 {
	var numbers []int64
	separator := func(r rune) bool { return strings.ContainsRune("[]{}, ", r) }
	for _, word := range strings.FieldsFunc(e.value, separator) {
		if number, err := strconv.ParseInt(word, 10, 64); err == nil && number >= 0 {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
