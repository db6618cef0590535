package cause

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/seeded"
)

// install is a healthy set of roles and bindings for one account, among those of others.
type install struct {
	account  probe.Account
	roles    []rbac.Role
	bindings []rbac.Binding
	needed   []probe.Check
	// partial means that other namespaces' RoleBindings are out of sight.
	partial bool
}

func healthy(r seeded.Random) *install {
	in := &install{account: probe.Account{Namespace: "ops", Name: "widget-operator"}}
	targets := [][2]string{{"", "pods"}, {"", "services"}, {"apps", "deployments"}, {"batch", "jobs"}, {"networking.k8s.io", "networkpolicies"}, {"example.com", "widgets"}, {"example.com", "classes"}, {"policy", "poddisruptionbudgets"}}
	r.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	for i, name := range []string{"widget-operator", "widget-reader"} {
		role := rbac.Role{Ref: rbac.Ref{Name: name}}
		for _, target := range targets[4*i : 4*i+2+r.IntN(3)] {
			verbs := []string{"get", "list", "watch", "create", "update"}[:2+r.IntN(4)]
			role.Rules = append(role.Rules, rbacv1.PolicyRule{Verbs: verbs, APIGroups: []string{target[0]}, Resources: []string{target[1]}})
		}
		in.needed = append(in.needed, rbac.Checks(role.Rules, "")...)
		in.add(role, in.account)
	}
	everything := rbacv1.PolicyRule{Verbs: []string{"*"}, APIGroups: []string{"*"}, Resources: []string{"*"}}
	in.add(rbac.Role{Ref: rbac.Ref{Name: "backup"}, Rules: []rbacv1.PolicyRule{everything}}, probe.Account{Namespace: "ops", Name: "backup"})
	return in
}

func (in *install) add(role rbac.Role, account probe.Account) {
	in.roles = append(in.roles, role)
	in.bindings = append(in.bindings, rbac.Binding{
		Ref: role.Ref, RoleKind: rbac.ClusterRoleKind, RoleName: role.Name,
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: account.Namespace, Name: account.Name}},
	})
}

// damage breaks the install in one random way, and returns the code and the words that must name it.
func (in *install) damage(r seeded.Random) (report.Code, string) {
	which := r.IntN(2)
	role, binding := &in.roles[which], &in.bindings[which]
	position := r.IntN(len(role.Rules))
	rule, place := &role.Rules[position], fmt.Sprintf("%s, rule %d: ", role.AsRole(), position+1)
	switch r.IntN(12) {
	case 0:
		rule.APIGroups = []string{strings.TrimPrefix(rule.APIGroups[0]+"/v1", "/")}
		return report.NearMissRule, place + "apiGroups"
	case 1:
		singular := strings.NewReplacer("ies$", "y", "sses$", "ss", "s$", "").Replace(rule.Resources[0] + "$")
		rule.Resources = []string{seeded.Pick(r, singular, strings.ToUpper(singular[:1])+singular[1:])}
		return report.NearMissRule, place + "resources"
	case 2:
		rule.Verbs = strings.Fields(strings.ToUpper(strings.Join(rule.Verbs, " ")))
		return report.NearMissRule, place + "verbs"
	case 3:
		rule.ResourceNames = []string{"old"}
		return report.NearMissRule, place + "resourceNames"
	case 4:
		binding.Namespace = "ops"
		return report.WrongScope, binding.AsBinding()
	case 5:
		binding.Subjects[0].Namespace = "default"
		return report.BrokenBinding, binding.AsBinding() + " names default/"
	case 6:
		binding.Subjects[0].Name = seeded.Pick(r, "widget-opertor", "controller-manager")
		return report.BrokenBinding, binding.AsBinding() + " names ops/"
	case 7:
		binding.Subjects[0].Kind = rbacv1.UserKind
		return report.BrokenBinding, binding.AsBinding() + " names the User"
	case 8:
		binding.RoleName = "gone"
		if seeded.Pick(r, true, false) {
			binding.RoleName = role.Name
			in.roles = slices.Delete(in.roles, which, which+1)
		}
		return report.BrokenBinding, binding.AsBinding() + " refers to"
	case 9:
		in.bindings = slices.Delete(in.bindings, which, which+1)
		return report.BrokenBinding, role.AsRole() + " holds the rights"
	case 10:
		binding.RoleName = "widget"
		in.roles = append(in.roles, rbac.Role{Ref: rbac.Ref{Name: "widget"}, Aggregates: []metav1.LabelSelector{{MatchLabels: map[string]string{"part-of": "widget"}}}})
		return report.Aggregation, role.AsRole() + " holds the rights, but lacks the label part-of=widget"
	}
	rule.Verbs = rule.Verbs[1:]
	return report.MissingRule, ""
}

// explain runs the stage on the install. Only the account itself and the backup account exist.
func (in *install) explain() Causes {
	index := rbac.NewIndex(in.roles, in.bindings)
	objects := subject.Objects{Index: index, SeesAllClusterScoped: true, LacksRoleBindings: in.partial, MissingRoles: map[rbac.Ref]bool{}, MissingAccounts: map[probe.Account]bool{}}
	for _, binding := range in.bindings {
		named, _ := binding.AccountOf(binding.Subjects[0])
		objects.MissingRoles[binding.Role()] = index.Role(binding.Role()) == nil
		objects.MissingAccounts[named] = named.Name != "backup" && named != in.account
	}
	var results verdict.Results
	for _, check := range in.needed {
		n := verdict.Need{Need: need.Need{Check: check}, Outcome: probe.Denied}
		if index.Grants(index.EffectiveBindings(in.account.Identity()), check) {
			n.Outcome = probe.Allowed
		}
		results.Needs = append(results.Needs, n)
	}
	return Explain(&subject.Subject{Who: subject.OfAccount(in.account), Account: in.account, Env: &subject.Environment{}}, need.Plan{}, results, objects)
}

func fitting(m Mistake) []IntendedRole {
	fits, _ := split(m.Intended, func(role IntendedRole) bool { return role.Fits })
	return fits
}

func TestTheCauseNamesTheBreak(t *testing.T) {
	seeded.Cases(t, 2000, func(r seeded.Random) error {
		in := healthy(r)
		code, words := in.damage(r)
		causes := in.explain()
		mistakes := causes.Mistakes
		if code == report.MissingRule && len(mistakes) == 0 && len(causes.Unexplained) == 1 {
			return nil
		}
		if len(mistakes) != 1 || mistakes[0].Code != code || !strings.Contains(mistakes[0].Message, words) || len(causes.Unexplained) > 0 {
			return fmt.Errorf("want one %s with %q for all checks, got %+v", code, words, causes)
		}
		if slices.ContainsFunc(mistakes[0].Intended, func(role IntendedRole) bool { return role.Role.Name == "backup" }) {
			return errors.New("it borrows another account's role")
		}
		return nil
	})
}

func TestABroaderRoleIsNotBorrowed(t *testing.T) {
	for _, stale := range []probe.Account{{Namespace: "gone", Name: "app"}, {Namespace: "ops", Name: "janitor"}} {
		in := &install{account: probe.Account{Namespace: "ops", Name: "app"}, needed: []probe.Check{{Verb: "get", Resource: "secrets", Namespace: "ops"}}}
		in.add(rbac.Role{Ref: rbac.Ref{Name: "janitor"}, Rules: []rbacv1.PolicyRule{{Verbs: []string{"get", "delete"}, APIGroups: []string{""}, Resources: []string{"secrets"}}}}, stale)
		for _, found := range in.explain().Mistakes {
			if len(fitting(found)) > 0 {
				t.Errorf("the role of %s is borrowed: %s", stale, found.Message)
			}
		}
	}
}

func TestWhichUnboundRoleIsBlamed(t *testing.T) {
	reads := []rbacv1.PolicyRule{{Verbs: []string{"get", "list", "watch"}, APIGroups: []string{"example.com"}, Resources: []string{"widgets"}}}
	wider := append(slices.Clone(reads), rbacv1.PolicyRule{Verbs: []string{"patch", "delete"}, APIGroups: []string{"example.com"}, Resources: []string{"widgets"}})
	for _, c := range []struct {
		role   rbac.Role
		blamed bool
	}{
		{rbac.Role{Ref: rbac.Ref{Name: "anything"}, Rules: reads}, true},
		{rbac.Role{Ref: rbac.Ref{Name: "app-widgets"}, Rules: wider}, true},
		{rbac.Role{Ref: rbac.Ref{Name: "widget-editor"}, Rules: wider}, false},
		{rbac.Role{Ref: rbac.Ref{Name: "system:widgets"}, Rules: reads}, false},
		{rbac.Role{Ref: rbac.Ref{Name: "app-cluster-view"}, Rules: reads, Labels: map[string]string{rbac.BuiltInLabels + "cluster-reader": "true"}}, false},
	} {
		in := &install{account: probe.Account{Namespace: "ops", Name: "app"}, roles: []rbac.Role{c.role}, needed: rbac.Checks(reads, "")}
		if mistakes := in.explain().Mistakes; (len(mistakes) > 0) != c.blamed {
			t.Errorf("%s: want blamed to be %t, got %+v", c.role.Name, c.blamed, mistakes)
		}
		in.partial = true
		if mistakes := in.explain().Mistakes; (len(mistakes) > 0) != (c.role.Name == "app-widgets") {
			t.Errorf("%s: with RoleBindings out of sight, only a role of the install may be blamed, got %+v", c.role.Name, mistakes)
		}
	}
}
