package finding

import (
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// forPerson words a finding for a user or a group, and takes its manifest away if that would name everyone or nobody.
func (w writer) forPerson(f report.Finding) report.Finding {
	s, fix := w.subject, &f.Remediation
	if f.Code == report.PodSecurity || f.Code == report.OpenShiftSCC || f.Code == report.PodSecurityPolicy {
		return f // It is about a pod's own account.
	}
	who := "user"
	if s.Kind == rbacv1.GroupKind {
		who = "group"
	}
	words := strings.NewReplacer("Whoever can run a pod as the account ", "The "+who+" ", "The account ", "The "+who+" ", "the account ", "the "+who+" ", "this account ", "this "+who+" ")
	f.Message, fix.Risk = words.Replace(f.Message), words.Replace(fix.Risk)
	switch {
	case fix.Manifest == "":
	case s.IsEveryone():
		*fix = report.Remediation{Summary: s.Name + " stands for everyone, so there is no manifest. Ask again for the user, group or account that needs this"}
	case s.Nameless:
		*fix = report.Remediation{Summary: "The server does not say who you are, so there is no manifest. Ask again as user/NAME"}
	}
	if f.Severity != report.Info && len(f.Denied) > 0 && s.Kind == rbacv1.UserKind && !s.IsCaller {
		f.Evidence = append(slices.Clone(f.Evidence), groupsThatMay(w.index, f.Denied)...)
	}
	return f
}

// groupsThatMay names the first few groups that hold all the checks, since the user may be in one that we were not told of.
func groupsThatMay(index *rbac.Index, checks []probe.Check) []string {
	const maxGroups = 3
	var lines []string
	seen := map[string]bool{}
	for _, binding := range index.BindingsThatGrant(checks[0]) {
		for _, subject := range binding.Subjects {
			if subject.Kind != rbacv1.GroupKind || seen[subject.Name] || strings.HasPrefix(subject.Name, "system:") || strings.HasPrefix(subject.Name, "kubeadm:") {
				continue
			}
			seen[subject.Name] = true
			own := index.EffectiveBindings(probe.Identity{Groups: []string{subject.Name}})
			if len(lines) < maxGroups && !slices.ContainsFunc(checks, func(check probe.Check) bool { return !index.Grants(own, check) }) {
				lines = append(lines, fmt.Sprintf("the group %s may, by %s: if the user is in it, pass it with --group", subject.Name, binding.AsBinding()))
			}
		}
	}
	return lines
}
