package remedy

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// These give the account a role that is far wider than the checks that were denied, such as one with a wildcard.
// They are commands, so that nobody applies them unseen.

// ReplaceSubject points a binding's subject at the account. The patch fails if someone has changed that subject since.
func (r Request) ReplaceSubject(binding *rbac.Binding, position int, role *rbac.Role) report.Remediation {
	path := fmt.Sprintf("/subjects/%d", position)
	return r.byCommand("Make "+r.To.String()+" the subject of "+binding.AsBinding(), role, patchBinding(binding,
		patchOperation("test", path+"/name", binding.Subjects[position].Name), patchOperation("replace", path, r.subject())))
}

// AddSubject adds the account to a binding whose other subjects must keep the role.
func (r Request) AddSubject(binding *rbac.Binding, role *rbac.Role) report.Remediation {
	return r.byCommand("Add "+r.To.String()+" to the subjects of "+binding.AsBinding(), role, patchBinding(binding, patchOperation("add", "/subjects/-", r.subject())))
}

// BindByCommand is Bind for such a role.
func (r Request) BindByCommand(role *rbac.Role, namespace string) report.Remediation {
	ref := rbac.Ref{Namespace: namespace, Name: objectName(r.To, namespace, role.AsRole())}
	words := onBinding("create", ref, "--"+strings.ToLower(kindOf(role.Ref))+"="+role.Name, "--serviceaccount="+r.To.Namespace+":"+r.To.Name)
	return r.byCommand(fmt.Sprintf("Bind %s to %s, %s", role.AsRole(), r.To, scopeOf(namespace)), role, Command(words...))
}

func (r Request) byCommand(summary string, role *rbac.Role, command string) report.Remediation {
	return report.Remediation{Summary: summary, Commands: []string{command}, Risk: power.Risk(rbac.Checks(role.Rules, ""))}
}

func (r Request) subject() rbacv1.Subject {
	return rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: r.To.Namespace, Name: r.To.Name}
}

func patchBinding(binding *rbac.Binding, operations ...string) string {
	return Command(onBinding("patch", binding.Ref, "--type=json", "-p", "["+strings.Join(operations, ",")+"]")...)
}

// onBinding returns the words of a kubectl command on a binding. A name that starts with a dash must not pass for a flag.
func onBinding(verb string, binding rbac.Ref, flags ...string) []string {
	if binding.Namespace != "" {
		flags = append([]string{"--namespace=" + binding.Namespace}, flags...)
	}
	words := []string{"kubectl", verb, strings.ToLower(kindOf(binding)) + "binding"}
	if strings.HasPrefix(binding.Name, "-") {
		return slices.Concat(words, flags, []string{"--", binding.Name})
	}
	return slices.Concat(words, []string{binding.Name}, flags)
}

// patchOperation writes one operation of a JSON patch.
func patchOperation[Value any](op, path string, value Value) string {
	data, _ := json.Marshal(value)
	return fmt.Sprintf(`{"op":%q,"path":%q,"value":%s}`, op, path, data)
}
