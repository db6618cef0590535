package diagnose

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// upstreamFaults names the real files that are not healthy, each with the worst finding that it must give.
func upstreamFaults() map[string]report.Severity {
	return map[string]report.Severity{
		// With namespaced=true the chart gives no right on nodes, which the service source lists.
		"modes/external-dns-namespaced": report.Error,
		// It cannot delete the ExternalSecrets of a ClusterExternalSecret. Upstream granted that in 0.6.1.
		"releases/external-secrets/0.5.9": report.Warning,
		// It lost update on constrainttemplates/finalizers until 3.20. Files do not say whether a cluster asks for that.
		"releases/gatekeeper/3.19.3": "",
	}
}

func (f realFile) hasKnownFault() bool {
	_, known := upstreamFaults()[f.name]
	return known
}

// wantHealthy fails for an error or a warning, unless the file is a known fault of upstream's.
func (f realFile) wantHealthy(t *testing.T, r *report.Report) {
	t.Helper()
	if fault := upstreamFaults()[f.name]; f.hasKnownFault() {
		if worstOf(r) != fault {
			t.Errorf("%s: its fault gives %q, not %s", f.name, worstOf(r), fault)
		}
		return
	}
	for _, finding := range r.Findings {
		if finding.Severity != report.Info {
			t.Errorf("%s: %s for %s: %s", f.name, finding.Severity, finding.Subject, finding.Message)
		}
	}
}

func TestEveryReleaseOfTheCataloguedOperators(t *testing.T) {
	t.Parallel()
	profiles := builtInProfiles(t)
	files, skewed, skewedMain := 0, map[report.Severity]int{}, map[report.Severity]int{}
	for _, releases := range releasesByOperator(t) {
		files += len(releases)
		for i, f := range releases {
			healthy := f.scan(t, profiles)
			if f.wantHealthy(t, healthy); !healthy.Summary.Complete && !f.hasKnownFault() {
				t.Errorf("%s is not complete: %+v", f.name, healthy.Skipped[1:])
			}
			f.wantOnlyItsOwnProfiles(t, healthy)
			if r := f.pinnedByDigest().scan(t, profiles); worstOf(r) == report.Error && upstreamFaults()[f.name] != report.Error {
				t.Errorf("%s, pinned by digest: %s", f.name, r.Findings[0].Message)
			}
			f.wantBreakagesCaught(t, profiles)

			// Only these have a file for nearly every minor.
			if account := f.mainAccount(); len(releases) > 3 && i >= 2 && grantsMore(f.grantsOf(account), releases[i-2].grantsOf(account)) {
				onOldRBAC := f.withRBACOf(releases[i-2])
				skewed[worstOf(onOldRBAC.scan(t, profiles))]++
				skewedMain[worstOf(onOldRBAC.diagnose(t, profiles, account))]++
			}
		}
	}
	t.Logf("%d releases. Where the main account is granted more than two releases back, the old RBAC gives %v, and for that account %v", files, skewed, skewedMain)
	// In the other cases, upstream's source shows that only an optional feature or another project's API uses the new rights.
	if errors, warnings := skewed[report.Error], skewed[report.Warning]; errors < 75 || errors+warnings < 105 {
		t.Errorf("old RBAC gives only %d errors and %d warnings", errors, warnings)
	}
}

// These do their main job with no rights, or with no informer. The names are operators', or single files'.
const (
	workWithoutRights    = "grafana headlamp"
	workWithoutInformers = "falco fluent-bit multus/4.0.2 node-problem-detector"
)

func (f realFile) isAmong(names string) bool {
	name := strings.TrimPrefix(f.name, "releases/")
	return slices.Contains(strings.Fields(names), name) || slices.Contains(strings.Fields(names), path.Dir(name))
}

func (f realFile) wantBreakagesCaught(t *testing.T, profiles *catalog.Catalog) {
	t.Helper()
	if f.isAmong(workWithoutRights) {
		return
	}
	account := f.mainAccount()
	for name, broken := range map[string]realFile{
		"unbound": f.unbound(account), "bound in another namespace": f.boundElsewhere(account, everyBinding), "unbound and pinned": f.unbound(account).pinnedByDigest(),
	} {
		if r := broken.diagnose(t, profiles, account); worstOf(r) != report.Error {
			t.Errorf("%s, %s: the worst for %s is %q", f.name, name, account, worstOf(r))
		}
	}
	if r := f.withoutListAndWatch().scan(t, profiles); worstOf(r) != report.Error && !f.isAmong(workWithoutInformers) {
		t.Errorf("%s, without list and watch: the worst is %q", f.name, worstOf(r))
	}
}

// wantOnlyItsOwnProfiles fails if an account is taken for another operator's, unless the chart ships that program too.
func (f realFile) wantOnlyItsOwnProfiles(t *testing.T, r *report.Report) {
	t.Helper()
	operator := path.Base(path.Dir(f.name))
	shipped := strings.Fields("sidecars " + operator + " " + map[string]string{
		"istiod": "istio", "tigera-operator": "tigera", "trident-operator": "trident", "rook-ceph": "ceph-csi", "datadog": "datadog-operator",
		"gpu-operator": "node-feature-discovery", "prometheus": "kube-state-metrics", "kube-prometheus-stack": "prometheus prometheus-operator kube-state-metrics grafana",
	}[operator])
	headings, err := catalog.BuiltInHeadings()
	for _, s := range r.Subjects {
		for _, profile := range s.Profiles {
			if !slices.ContainsFunc(headings, func(h catalog.Heading) bool { return h.Name == profile.Name && slices.Contains(shipped, h.Operator) }) {
				t.Errorf("%s: %s is taken for %s (%v)", f.name, s.Name, profile.Name, err)
			}
		}
	}
}

func grantsMore(newer, older []probe.Check) bool {
	scopes := rbac.Rules(older)
	return slices.ContainsFunc(newer, func(check probe.Check) bool { return !rbac.Allows(scopes, check) })
}

func TestOtherModesOfInstall(t *testing.T) {
	t.Parallel()
	profiles := builtInProfiles(t)
	for _, f := range realFiles(t, "modes/*") {
		f.wantHealthy(t, f.scan(t, profiles))
		if r := f.pinnedByDigest().scan(t, profiles); worstOf(r) == report.Error && upstreamFaults()[f.name] != report.Error {
			t.Errorf("%s, pinned by digest: %s", f.name, r.Findings[0].Message)
		}
	}
}
