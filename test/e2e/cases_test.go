package e2e

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
)

// The cases are small inputs, re-created from public reports and upstream source, with model-labelled results.
func caseText(name string) string { return filepath.Join("../testdata/texts", name+".txt") }

func caseManifest(name string) string { return filepath.Join("../testdata/manifests", name+".yaml") }

func TestTexts(t *testing.T) {
	w := offline(t)
	const custom = "kind: SecurityContextConstraints"
	for name, c := range map[string]struct {
		code report.Code
		// denied is the finding's checks. says and never are words in and not in the finding and its fix.
		denied      string
		says, never []string
		account     string
	}{
		"rancher-on-aks":      {code: report.RancherUpdatePSA, denied: "[updatepsa projects.management.cattle.io]"},
		"rancher-2.10-create": {code: report.RancherUpdatePSA, denied: "[updatepsa projects.management.cattle.io]", says: []string{"manage-namespaces"}},
		"rancher-bad-project": {code: report.AdmissionDenied, denied: "[]", says: []string{"lacks its colon"}, never: []string{"is down"}},

		"scc-seccomp-root": {code: report.OpenShiftSCC, denied: "[]", says: []string{"runAsUser 0, seccompProfile", custom, "- runtime/default", "runAsUser:\n  type: RunAsAny"}},
		"scc-selinux":      {code: report.OpenShiftSCC, denied: "[]", says: []string{"type=spc_t", custom, "seLinuxContext:\n  type: RunAsAny", "allowHostDirVolumePlugin: false"}},
		"scc-unconfined":   {code: report.OpenShiftSCC, denied: "[]", says: []string{"seccompProfile unconfined", custom, "- unconfined"}},
		"scc-sysctl":       {code: report.OpenShiftSCC, denied: "[]", says: []string{"sysctl net.core.somaxconn", custom, "- net.core.somaxconn"}},
		"scc-cilium-envoy": {code: report.OpenShiftSCC, denied: "[]", says: []string{"hostPath volume", custom, "- SYS_ADMIN", "allowHostNetwork: true", "allowPrivilegedContainer: false"}},
		"scc-exec":         {code: report.OpenShiftSCC, denied: "[]", says: []string{"The pod runs", "Grant the caller"}, never: []string{"kind: Role"}},
		"route-update":     {code: report.MissingRule, denied: "[update routes.route.openshift.io/custom-host in namespace op]"},
		"route-immutable":  {code: report.MissingRule, denied: "[update routes.route.openshift.io/custom-host in namespace op]"},

		"impersonate-on": {code: report.MissingRule, says: []string{"act as others", "kind: Role\n"}, never: []string{"ClusterRole"},
			denied: "[impersonate-on:serviceaccount:patch configmaps in namespace op impersonate:serviceaccount serviceaccounts.authentication.k8s.io in namespace op]"},
		"impersonate-serviceaccount": {code: report.MissingRule, says: []string{"act as others", "kind: Role\n"}, never: []string{"ClusterRole"},
			denied: `[impersonate:serviceaccount serviceaccounts.authentication.k8s.io "deployer" in namespace op]`},
		"exec-get":          {code: report.MissingRule, denied: "[create pods/exec in namespace op get pods/exec in namespace op]"},
		"exec-empty-reason": {code: report.MissingRule, denied: "[create pods/exec in namespace op get pods/exec in namespace op]"},

		"cdi-clone":              {code: report.MissingRule, denied: "[create datavolumes.cdi.kubevirt.io/source in namespace golden]", account: "other/other", says: []string{"name: op\n"}},
		"cert-manager-approve":   {code: report.MissingRule, denied: `[approve signers.cert-manager.io "awspcaclusterissuers.awspca.cert-manager.io/*"]`, account: "other/other", says: []string{"name: op\n"}},
		"aggregation-rule":       {code: report.Escalation, denied: "[escalate clusterroles.rbac.authorization.k8s.io]", says: []string{"list its rules"}},
		"policy-param-kind":      {code: report.MissingRule, denied: "[get configmaps]"},
		"policy-param-ref":       {code: report.MissingRule, denied: "[]", says: []string{"Grant get on the policy's spec.paramKind"}},
		"dra-admin-access":       {code: report.NotPermission, denied: "[]", says: []string{"resource.kubernetes.io/admin-access=true"}},
		"olm-requirement-status": {code: report.MissingRule, denied: "[get nodes list nodes]"},

		// These accounts have profiles by their names, whose operations are the need.
		"named-get": {code: report.MissingRule, never: []string{"resourceNames"},
			denied: "[create secrets get secrets update secrets list sealedsecrets.bitnami.com watch sealedsecrets.bitnami.com get secrets in namespace app]"},
		"named-status":                {code: report.MissingRule, denied: "[update ingresses.networking.k8s.io/status update ingresses.networking.k8s.io/status in namespace web]"},
		"owner-reference":             {code: report.OwnerReference, denied: "[update certificates.cert-manager.io/finalizers]", account: "cert-manager/cert-manager"},
		"pod-security-container-name": {code: report.PodSecurity, denied: "[]", says: []string{"enforce=baseline"}},
	} {
		w.sub(name, func(w world) {
			args := []string{"explain", caseText(name), "--account", cmp.Or(c.account, "op/op")}
			f := w.finds(c.code, report.Error, args...)
			all := text(f) + f.Remediation.Manifest + fmt.Sprint(f.Remediation.Commands)
			w.contains(all, c.says...)
			if w.lacks(all, append(c.never, "not RBAC", "Not RBAC")...); fmt.Sprint(f.Denied) != c.denied {
				w.Errorf("denied %v, want %s", f.Denied, c.denied)
			}
			w.heldBack(args...)
		})
	}
	w.lacks(w.run("explain", caseText("rancher-2.10-create"), "--account", "op/op", "--distro", "rancher@2.11.0").stdout, "manage-namespaces")
	w.finds(report.MissingRule, report.Error, "explain", caseText("wrong-identity-guess"), "--from", caseManifest("wrong-identity-guess"))

	for name, want := range map[string]string{
		"apostrophe": "user/o'brien@example.com missing-rule error [list pods in namespace web]", "connection-unauthorized": " authentication error []",
		"k9s-inline-borders": "monitoring/agent missing-rule error [list pods watch pods]", "healthy-start": "",
	} {
		if got := strings.Join(w.diagnose("explain", caseText(name)).verdicts(), "\n"); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	if quoted := w.diagnose("explain", caseText("stray-quote")).Findings[0].Evidence[0]; !strings.HasSuffix(quoted, `in the namespace "app"`) {
		t.Errorf("the evidence is %s", quoted)
	}

	unknown := w.file("webhook.txt", `admission webhook "policy.example.com" denied the request: you may not do that`)
	w.lacks(text(w.finds(report.AdmissionDenied, report.Error, "explain", unknown)), "not RBAC")
}

// heldBack expects -o fix to hold no object, and every manifest and command to have a risk and a caution.
func (w world) heldBack(args ...string) {
	w.Helper()
	fix := w.run(append(slices.Clone(args), "-o", "fix")...).stdout
	if objects, err := controlplane.Objects(fix); err != nil || len(objects) > 0 {
		w.Errorf("want only comments (%v):\n%s", err, fix)
	}
	for _, f := range w.diagnose(args...).problems() {
		if r := f.Remediation; (r.Manifest != "" || len(r.Commands) > 0) && (r.Risk == "" || r.Caution == "") {
			w.Errorf("want a risk and a caution: %+v", r)
		}
	}
}

func TestManifests(t *testing.T) {
	w := offline(t)
	from := func(name string, args ...string) []string { return append(args, "--from", caseManifest(name)) }

	fix := w.run(from("two-levels", "sa", "web/default", "-o", "fix")...).stdout
	if strings.Count(fix, "enforce=privileged") != 1 || strings.Contains(fix, "enforce=baseline") {
		t.Errorf("want one level for the namespace:\n%s", fix)
	}
	twoAccounts := strings.Replace(w.read(caseManifest("two-levels")), "hostNetwork: true", "hostNetwork: true, "+asApp, 1) + "\n---\n" + serviceAccount("web/app")
	w.lacks(w.run("scan", "--from", w.file("two.yaml", twoAccounts)).stdout, "enforce=baseline")

	if r := w.run(from("unknown-role", "scan", "-A", "-o", "wide")...); r.exitCode != 2 || !regexp.MustCompile(`metrics-server .* unknown\n`).MatchString(r.stdout) {
		t.Errorf("want the row to say unknown, got %+v", r)
	}
	w.contains(w.run(from("unknown-role", "scan", "-A")...).stdout, "(1 unknown)", "- kube-system/metrics-server: ")
	w.contains(fmt.Sprint(w.diagnose(from("unknown-role", "sa", "kube-system/metrics-server", "--needs", caseManifest("needs-by-group"))...).Subjects), "--needs")
	if d := w.clean(from("needs-impersonate", "sa", "op/op", "--needs", caseManifest("needs-impersonate"))...); d.Summary.Checks != 1 || d.Summary.Allowed != 1 {
		t.Errorf("want one allowed check, got %+v", d.Summary)
	}
	w.clean(from("olm-csv", "sa", "op/op", "--needs", caseManifest("olm-needs"))...)

	onOpenShift := func(name, version string) []string { return from(name, "sa", "op/op", "--distro", "openshift"+version) }
	for name, version := range map[string]string{"openshift-restricted-level": "", "scc-selinux-order": "", "scc-image-volume": "@4.20", "scc-restricted-v3": "@4.20"} {
		w.clean(onOpenShift(name, version)...)
	}
	w.finds(report.PodSecurity, report.Error, from("openshift-restricted-level", "sa", "op/op")...)
	w.contains(w.finds(report.OpenShiftSCC, report.Error, onOpenShift("scc-restricted-v3", "@4.18")...).Remediation.Risk, "runAsNonRoot")
	w.contains(w.finds(report.OpenShiftSCC, report.Error, onOpenShift("scc-selinux-empty", "")...).Remediation.Summary, "Remove the empty seLinuxOptions")
	w.contains(w.finds(report.OpenShiftSCC, report.Error, onOpenShift("scc-cephfs", "")...).Remediation.Manifest, "- cephFS")

	viewer := sa("web/app", w.needs(role("a", rule("events.k8s.io", "events", "list"))), []string{"--from", w.file("view.yaml", tenant("web")+"\n---\n"+binding("view", "view", "web/app"))})
	w.clean(viewer...)
	w.finds(report.MissingRule, report.Error, append(viewer, "--distro", "kubernetes@1.34")...)
}
