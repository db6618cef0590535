package denial

import (
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

func scanWith(t *testing.T, wordings *table, text string) []Denial {
	t.Helper()
	found, err := newScanner(wordings, nil).Scan("", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return found.Denials
}

// An example parses to its entry if the entry alone gives the same denial, and the others do not.
func TestEachExampleParsesToItsEntry(t *testing.T) {
	whole := builtInTable()
	check := func(example string, alone, others *table) {
		got := scanWith(t, whole, example)
		if len(got) != 1 || got[0].Problem+got[0].Because+got[0].Cure == "" || !reflect.DeepEqual(got, scanWith(t, alone, example)) || reflect.DeepEqual(got, scanWith(t, others, example)) {
			t.Errorf("%s\ngave %+v", example, got)
		}
		if parsed := Parse(example); !reflect.DeepEqual(parsed, got) {
			t.Errorf("%s\nParse gave %+v", example, parsed)
		}
	}
	for i, e := range whole.Refusals {
		check(e.Example, &table{Refusals: []entry{e}}, &table{Refusals: slices.Delete(slices.Clone(whole.Refusals), i, i+1)})
	}
	for i, c := range whole.Companions {
		check(c.Example, &table{Companions: []companion{c}}, &table{Companions: slices.Delete(slices.Clone(whole.Companions), i, i+1)})
	}
	for i, c := range whole.Operations {
		check(c.Example, &table{Operations: []companion{c}}, &table{Operations: slices.Delete(slices.Clone(whole.Operations), i, i+1)})
	}
	for i, c := range whole.Signs {
		check(c.Example, &table{Signs: []companion{c}}, &table{Signs: slices.Delete(slices.Clone(whole.Signs), i, i+1)})
	}
}

func checkMeaning(t *testing.T, m meaning, groups []string) {
	t.Helper()
	if m.Problem+m.Because+m.Cure == "" || m.Partial && m.Cure == "" || m.Code != "" && !slices.Contains(report.Codes(), m.Code) {
		t.Errorf("%s\nneeds a sentence, a known code, and a cure if it is partial", m.Example)
	}
	templates := []string{m.Problem, m.Cure}
	for _, check := range slices.Concat(m.Checks, m.Alternatives) {
		for _, field := range fieldsOf(&check) {
			templates = append(templates, *field)
		}
	}
	for _, used := range regexp.MustCompile(`\$\{?(\w*)`).FindAllStringSubmatch(strings.Join(templates, " "), -1) {
		if used[1] == "" || !slices.Contains(groups, used[1]) {
			t.Errorf("%s\nhas no group %q", m.Example, used[1])
		}
	}
}

func TestEntriesAreComplete(t *testing.T) {
	kinds := []string{RBAC, Escalation, OwnerReference, Signer, SCC, PodSecurity, PSP, Webhook, Policy, Authentication, NotPermission}
	wordings := builtInTable()
	for _, e := range wordings.Refusals {
		var groups []string
		for _, pattern := range []string{e.Before, e.After, e.Words} {
			groups = append(groups, regexp.MustCompile(strings.ReplaceAll(pattern, " ", "")).SubexpNames()...)
		}
		if slices.Contains(groups, "kind") {
			groups = append(groups, "resource")
		}
		checkMeaning(t, e.meaning, groups)
		grants := len(e.Checks) > 0 || e.List != nil
		for rule, holds := range map[string]bool{
			"a phrase and a known kind":    e.Phrase != "" && slices.Contains(kinds, e.Kind),
			"checks, or else a cure":       grants || e.Cure != "" && e.Kind != RBAC,
			"patterns tied to the phrase":  (e.Before == "" || strings.HasSuffix(e.Before, "$")) && (e.After == "" || e.After[0] == '^'),
			"words for the group so named": slices.Contains(groups, "words") == (e.Words != ""),
		} {
			if !holds {
				t.Errorf("%s\nneeds %s", e.Example, rule)
			}
		}
	}
	for _, c := range slices.Concat(wordings.Operations, wordings.Companions, wordings.Signs) {
		checkMeaning(t, c.meaning, append(regexp.MustCompile(c.Context+c.After).SubexpNames(), "group", "resource", "subresource", "name", "namespace", "mode", "user"))
	}
}

func TestTableIsDecodedStrictly(t *testing.T) {
	for _, text := range []string{"wordings: []", "refusals: [{cures: x}]", "refusals: [{topic: x}]", "refusals: [{list: x}]", "refusals: [{checks: [{verbs: get}]}]"} {
		if _, err := decodeTable([]byte(text)); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestSieveHoldsBackOrdinaryLines(t *testing.T) {
	s := NewScanner(nil).sieve
	for _, line := range []string{
		`rolebinding.rbac.authorization.k8s.io/reader created`, `"Reconciled" cluster="a" namespace="b" user="c" policy="d" tenant="e" rule="f" status="Ready"`,
	} {
		if s.suspect([]byte(line)) {
			t.Errorf("%s got through", line)
		}
	}
}
