package denial

import (
	"bytes"
	"embed"
	"fmt"
	"os"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

//go:embed wordings.yaml hints.yaml operations.yaml
var tableFiles embed.FS

// table is the content of those files.
type table struct {
	Refusals, Hints               []entry
	Operations, Companions, Signs []companion
}

// meaning is what a text stands for: see the fields of Denial. Checks, Alternatives, Problem and Cure are templates over ${group}.
type meaning struct {
	Checks, Alternatives   []probe.Check
	Partial                bool
	Problem, Cure, Because string
	// Code is given where the usual one of the kind would be wrong.
	Code report.Code
	// Example is a text that must parse to this and to nothing else.
	Example string
}

// entry is one wording. Its patterns may name any groups, and these have a part of their own:
// user fills Denial.User, refused and name are the refused object, kind yields resource, and for words see Words.
type entry struct {
	// Phrase is what the text always holds.
	Phrase string
	// Sieve holds rare words of the text, if a line break could hide the phrase or the phrase is common.
	Sieve []string
	// Before ends in $ and must match up to the phrase. After starts with ^ and must match from its end.
	Before, After string
	// Context must match somewhere in the log's entry.
	Context string
	// Words must match the group called words as it was written, where only spaces tell values apart.
	Words string
	// Defaults holds the values of groups that match nothing.
	Defaults map[string]string
	// Rest takes the remainder of the message too.
	Rest bool
	// List is the format of the rules that follow the phrase, which then are the checks.
	List listFormat

	Kind     string
	Topic    topicName
	Unscoped bool
	meaning  `yaml:",inline"`
}

// topicName is a Topic as the table spells it.
type topicName Topic

// UnmarshalText accepts the topics that a wording of the table can have.
func (t *topicName) UnmarshalText(name []byte) error {
	topic, known := map[string]Topic{"platform": Platform, "updatepsa": UpdatePSA, "manage-namespaces": ManageNamespaces, "exec": Exec, "helm": Helm}[string(name)]
	if !known {
		return fmt.Errorf("unknown topic %q", name)
	}
	*t = topicName(topic)
	return nil
}

func decodeTable(data []byte) (*table, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	var t table
	if err := decoder.Decode(&t); err != nil {
		return nil, fmt.Errorf("decoding the table: %w", err)
	}
	return &t, nil
}

// builtInTable panics if an embedded file is malformed, which no input can cause.
func builtInTable() *table {
	var data []byte
	for _, name := range []string{"wordings.yaml", "hints.yaml", "operations.yaml"} {
		part, _ := tableFiles.ReadFile(name)
		data = append(data, part...)
	}
	t, err := decodeTable(data)
	if err != nil {
		panic(err)
	}
	return t
}

// sieveWords returns the words that let each entry's lines through the sieve.
func (t *table) sieveWords() []string {
	var words []string
	for _, e := range slices.Concat(t.Refusals, t.Hints) {
		if len(e.Sieve) > 0 {
			words = append(words, e.Sieve...)
		} else {
			words = append(words, e.Phrase)
		}
	}
	return words
}

// values holds what a text gave for each group.
type values map[string]string

func (v values) fill(template string) string {
	return os.Expand(template, func(group string) string { return v[group] })
}

func (v values) fillChecks(templates []probe.Check) []probe.Check {
	var checks []probe.Check
	for _, check := range templates {
		for _, field := range fieldsOf(&check) {
			*field = v.fill(*field)
		}
		checks = append(checks, check)
	}
	return checks
}

// explain gives the denial all of the meaning but its checks.
func (m *meaning) explain(d *Denial, v values) {
	d.Problem, d.Cure, d.Code, d.Partial = v.fill(m.Problem), v.fill(m.Cure), m.Code, m.Partial
	d.Alternatives = v.fillChecks(m.Alternatives)
}
