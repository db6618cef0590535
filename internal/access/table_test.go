package access

import (
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

func TestWhoCanFitsItsTerminal(t *testing.T) {
	const name = "argo-workflows-workflow-controller"
	account := rbac.Holder{Kind: "ServiceAccount", Namespace: "argo", Name: name}
	result := WhoCan{Question: "get secrets", Subjects: []Permitted{
		{account, "ClusterRoleBinding " + name, "ClusterRole " + name},
		{account, "RoleBinding argo/viewers", "ClusterRole view"},
	}}
	table := `
KIND            SUBJECT                                  BINDING                             ROLE
ServiceAccount  argo/argo-workflows-workflow-controller  argo-workflows-workflow-controller  argo-workflows-workflow-controller
ServiceAccount  argo/argo-workflows-workflow-controller  argo/viewers                        view
`
	list := `
ServiceAccount argo/argo-workflows-workflow-controller
  - ClusterRole argo-workflows-workflow-controller, by ClusterRoleBinding
    argo-workflows-workflow-controller
  - ClusterRole view, by RoleBinding argo/viewers
`
	for width, want := range map[int]string{0: table, 80: list, 160: table} {
		lines, err := result.Table(width)
		if got := strings.Join(lines, "\n"); err != nil || !strings.Contains(got, want) {
			t.Errorf("at %d columns, want:%sgot %v and:\n%s", width, want, err, got)
		}
	}
}
