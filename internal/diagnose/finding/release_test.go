package finding

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/test/inline"
)

// labelledGrant is the app's own role for listing some resources, with labels.
func labelledGrant(labels, resources string) string {
	return strings.Replace(inline.Grant("own", "web", inline.Rule("list", resources)), "{name: own}", "{name: own, labels: {"+labels+"}}", 1)
}

func TestReleasesOfImageAndRole(t *testing.T) {
	operations := []string{needs("error", "list", "pods, services, nodes"), "versions: '>=2.1.0', " + needs("error", "list", "endpoints")}
	const old, next = "app.kubernetes.io/version: 2.0.0, helm.sh/chart: app-7.1.0", "app.kubernetes.io/version: 3.0.0"
	for name, c := range map[string]struct{ tag, labels, holds, want, says string }{
		"a newer image":           {"2.1.0", old, "pods, services, nodes", "error", "The image is 2.1.0, and this right is new in it; ClusterRole own is from chart 7.1.0"},
		"a much newer image":      {"2.2.0", "app.kubernetes.io/version: 2.0.0", "pods, services, nodes", "error", "new in 2.1.0; ClusterRole own is from release 2.0.0"},
		"a role with no label":    {"2.1.0", "", "pods, services, nodes", "error", "check that the RBAC was upgraded"},
		"an old right":            {"2.1.0", old, "pods, services, endpoints", "error", "Add the rules"},
		"past the newest":         {"3.0.0", old, "pods, services, endpoints", "error", "Nothing grants"},
		"past it, with no label":  {"3.0.0", "", "pods, services, endpoints", "error", "Nothing grants"},
		"its own role leaves out": {"3.0.0", next, "pods, services, endpoints", "info", "may no longer need"},
		"but not most":            {"3.0.0", next, "pods", "error", "Nothing grants"},
		"a checked one's role":    {"2.2.0", "app.kubernetes.io/version: 2.2.0", "pods, services, endpoints", "error", "Nothing grants"},
	} {
		findings := write(t, operations, inline.App(c.tag), labelledGrant(c.labels, c.holds))
		if len(findings) != 1 || string(findings[0].Severity) != c.want || !strings.Contains(fmt.Sprint(findings[0]), c.says) {
			t.Errorf("%s: want one %s that says %q, got %+v", name, c.want, c.says, findings)
		}
	}
}

func TestRightsThatSomeReleaseLacksDoNotShowAnOperatorDead(t *testing.T) {
	findings := write(t, []string{"versions: '>=2.1.0', " + needs("error", "list", "pods, services")}, inline.App("latest"))
	if len(findings) != 1 || findings[0].Severity != "warning" {
		t.Errorf("got %+v", findings)
	}
}

func TestALoneWatchOrGetIsNotTheLossOfTheCache(t *testing.T) {
	for holds, want := range map[string]string{"get, list": withoutWatch, "list, watch": withoutGet, "get, watch": "It breaks.", "create": "It breaks."} {
		findings := write(t, []string{needs("error", "get, list, watch", "pods")}, inline.App("2.0.0"), inline.Grant("own", "web", inline.Rule(holds, "pods")))
		if len(findings) != 1 || strings.Join(findings[0].Impact, " ") != want {
			t.Errorf("holding %s: got %+v", holds, findings)
		}
	}
}
