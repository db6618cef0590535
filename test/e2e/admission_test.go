package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/fixtures"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

const (
	asApp            = "serviceAccountName: app"
	hostPathVolume   = "volumes: [{name: host, hostPath: {path: /var/lib}}]"
	restrictedSpec   = "securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}, containers: [{name: main, image: example/app, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]"
	ownerEnforcement = "OwnerReferencesPermissionEnforcement"
	ownsConfigMaps   = `owns: [{apiVersion: apps/v1, kind: Deployment, resource: deployments, namespace: "${namespace}", children: [configmaps], adopts: %v}]`
)

func TestEscalationAndPodSecurity(t *testing.T) {
	w := start(t, controlplane.Options{})
	w.snapshots = true
	agentRules := []string{rule("", "nodes", "get,list"), rule("", "pods", "get")}
	creates := w.profile("createsRoles: [{kind: ClusterRole, name: agent, binds: true, rules: [" + strings.Join(agentRules, ", ") + "]}]")
	writesRoles := rule("rbac.authorization.k8s.io", "clusterroles,clusterrolebindings", "create")

	w.sub("a role with rights that it does not hold", func(w world) {
		w.apply(tenant("esc"), grant("esc", "esc/app", writesRoles, rule("", "pods", "get")))
		op := by("esc/app", "create --dry-run=server -f -", role("agent", agentRules...))
		w.refused(op, "attempting to grant")
		f := w.finds(report.Escalation, report.Error, sa("esc/app", creates)...)
		if w.contains(text(f), "dry run:", "not currently held"); fmt.Sprint(f.Denied) != "[get nodes list nodes]" {
			w.Errorf("denied %v", f.Denied)
		}
		w.lacks(f.Remediation.Manifest, "escalate", "pods")
		w.lacks(text(w.finds(report.Escalation, report.Error, sa("esc/app", creates, []string{"--skip-dry-run"})...)), "dry run:")
		w.fix(sa("esc/app", creates)...)
		w.succeeds(op)
		w.clean(sa("esc/app", creates)...)
	})
	w.sub("escalate and bind excuse it, but not escalate alone", func(w world) {
		w.apply(tenant("excused"), grant("excused", "excused/app", writesRoles, rule("rbac.authorization.k8s.io", "clusterroles", "escalate")))
		w.finds(report.Escalation, report.Error, sa("excused/app", creates)...)
		w.apply(grant("binder", "excused/app", rule("rbac.authorization.k8s.io", "clusterroles", "bind", "resourceNames: [agent]")))
		w.clean(sa("excused/app", creates)...)
	})
	w.sub("binding an existing role", func(w world) {
		w.apply(tenant("binder"), grant("binder/app", "binder/app", rule("rbac.authorization.k8s.io", "rolebindings", "create")), role("reader", rule("", "pods", "get")))
		args := sa("binder/app", w.profile(`bindsRoles: [{kind: ClusterRole, name: reader, namespace: "${namespace}"}]`))
		op := by("binder/app", "create rolebinding x --clusterrole=reader --user=someone -n binder")
		w.refused(op, "attempting to grant")
		w.lacks(w.finds(report.Escalation, report.Error, args...).Remediation.Manifest, "ClusterRole")
		w.fix(args...)
		w.succeeds(op)
		w.clean(args...)
	})
	w.sub("owner references, where nothing enforces them", func(w world) {
		w.apply(tenant("owner"), grant("owner/app", "owner/app", rule("", "configmaps", "create")))
		w.clean(sa("owner/app", w.profile(fmt.Sprintf(ownsConfigMaps, true)))...)
	})

	for _, c := range []struct{ enforced, spec, fits, field string }{
		{"baseline", plainContainer + ", " + hostPathVolume, "privileged", "hostPath"},
		{"restricted", plainContainer, "baseline", "runAsNonRoot"},
	} {
		w.sub("Pod Security at "+c.enforced, func(w world) {
			w.apply(tenant(c.enforced, "labels: {"+enforceLabel+": "+c.enforced+"}"), deployment(c.enforced+"/app", asApp, restrictedSpec))
			args := []string{"sa", c.enforced + "/app"}
			w.clean(args...)
			w.apply(deployment(c.enforced+"/app", asApp, c.spec))
			w.refused(createPod(c.enforced, "", asApp, c.spec), "violates PodSecurity")
			w.contains(text(w.finds(report.PodSecurity, report.Error, append(args, "--skip-dry-run")...)), c.field, "fits is "+c.fits)
			f := w.finds(report.PodSecurity, report.Error, args...)
			w.contains(text(f), "dry run:", c.field, "fits is "+c.fits, "Everyone who can create pods")
			w.contains(w.run(append(args, "-o", "fix")...).stderr, "Nothing to apply")
			w.runCommands(f)
			w.succeeds(createPod(c.enforced, "", asApp, c.spec))
			w.clean(args...)
		})
	}
	w.sub("a pod is judged at the level that the operator will set", func(w world) {
		w.apply(tenant("planned", "labels: {"+enforceLabel+": baseline}"), grant("planned", "planned/app", rule("", "namespaces", "patch")))
		runs := `runsPods: [{name: agent, namespace: "${namespace}", controller: DaemonSet, spec: {hostNetwork: true, serviceAccountName: agent, containers: [{name: agent}]}}]`
		w.contains(text(w.finds(report.PodSecurity, report.Error, sa("planned/app", w.profile(runs))...)), "hostNetwork")
		w.clean(sa("planned/app", w.profile(runs, `writesNamespace: {name: "${namespace}", verb: patch, labels: {`+enforceLabel+`: privileged}}`))...)
	})

	w.sub("Kyverno's required ClusterRole", func(w world) {
		kyverno := fixtures.Operator{Profile: "kyverno", Account: probe.Account{Namespace: "kyverno", Name: "kyverno"}, Image: "registry.example/kyverno/kyverno:v1.5.2"}
		account := w.install(kyverno)
		w.apply(labelledRole("kyverno:hooks", "app.kubernetes.io/name: kyverno"))
		w.contains(text(w.finds(report.RequiredObject, report.Error, "sa", account)), "kyverno:hooks has the label", "suffix")
		w.apply(role("kyverno:webhook"))
		w.contains(text(w.finds(report.RequiredObject, report.Error, "sa", account)), "kyverno:webhook has the name, but lacks the label")
		for _, version := range []string{"1.5.1", "1.8.1"} {
			w.lacks(w.diagnose("sa", account, "--profile", "kyverno@"+version).stdout, "required-object")
		}
		w.fix("sa", account)
		if found := w.kubectl("get", "clusterroles", "-l", "app.kubernetes.io/name=kyverno", "-o", "name"); !strings.Contains(found, "webhook\n") {
			w.Errorf("Kyverno's look-up would find only:\n%s", found)
		}
		w.clean("sa", account)
	})

	w.snapshots = false
	w.sub("webhooks", webhookCases)
	w.sub("quotas", quotaCases)
}

func webhookCases(w world) {
	w.apply(tenant("hooked"), deployment("hooked/app", asApp, plainContainer))
	var strict atomic.Bool
	pod := createPod("hooked", "", asApp, plainContainer)
	server, err := standin.Webhook{
		Configuration: "policy", Name: "policy.example.com", Resource: "pods", Namespace: "hooked",
		Judge: func(*admissionv1.AdmissionRequest) *metav1.Status {
			if strict.Load() {
				return &metav1.Status{Code: http.StatusBadRequest, Message: "images must be signed"}
			}
			return nil
		},
	}.Install(w.plane, func() { _ = w.attempt(pod) })
	w.must(err)
	w.clean("sa", "hooked/app")

	strict.Store(true)
	w.contains(text(w.finds(report.AdmissionDenied, report.Error, "sa", "hooked/app")), "policy.example.com", "images must be signed")
	w.clean("sa", "hooked/app", "--skip-dry-run")

	w.sub("a caller who may not act as the controller", func(w world) {
		w.apply(grant("hooked/dev", user("dev"), rule("", "serviceaccounts", "get,impersonate"), rule(",apps,batch", "*", "get,list,create")))
		dev := w.as("dev")
		dev.finds(report.AdmissionDenied, report.Error, "sa", "hooked/app")
		w.contains(dev.diagnose("sa", "hooked/app").skips(), "only refusals count")
	})

	server.Close()
	w.refused(pod, "failed calling webhook")
	w.contains(text(w.finds(report.NotPermission, report.Error, "sa", "hooked/app")), "policy.example.com is down")
	w.kubectl("delete", "validatingwebhookconfiguration", "policy")
	w.succeeds(pod)
	w.clean("sa", "hooked/app")
}

func quotaCases(w world) {
	w.apply(tenant("full"), deployment("full/app", asApp, plainContainer), "apiVersion: v1\nkind: ResourceQuota\nmetadata: "+metadata("full/pods")+"\nspec: {hard: {pods: 1}}")
	w.kubectl("patch", "resourcequota", "pods", "-n", "full", "--subresource=status", "--type=merge", "-p", `{"status":{"hard":{"pods":"1"},"used":{"pods":"1"}}}`)
	w.refused(createPod("full", "", asApp, plainContainer), "exceeded quota")
	w.finds(report.NotPermission, report.Error, "sa", "full/app")
	w.kubectl("patch", "deployment", "app", "-n", "full", "--subresource=status", "--type=merge", "-p", `{"status":{"replicas":1}}`)
	w.contains(w.clean("sa", "full/app").skips(), "exceeded quota")
}

// This server is configured as hardened clusters and GKE are, in ways that no label shows.
func TestAdmissionConfiguration(t *testing.T) {
	configuration := offline(t).file("admission.yaml", `
apiVersion: apiserver.config.k8s.io/v1
kind: AdmissionConfiguration
plugins:
- name: PodSecurity
  configuration:
    apiVersion: pod-security.admission.config.k8s.io/v1beta1
    kind: PodSecurityConfiguration
    defaults: {enforce: baseline}
    exemptions: {namespaces: [exempt]}
- name: ResourceQuota
  configuration:
    apiVersion: apiserver.config.k8s.io/v1
    kind: ResourceQuotaConfiguration
    limitedResources:
    - resource: pods
      matchScopes: [{scopeName: PriorityClass, operator: In, values: [system-node-critical, system-cluster-critical]}]
`)
	w := start(t, controlplane.Options{Flags: map[string]string{"admission-control-config-file": configuration, "enable-admission-plugins": ownerEnforcement}})

	w.sub("a cluster default", func(w world) {
		w.apply(tenant("plain"), deployment("plain/app", asApp, plainContainer, "hostPID: true"))
		w.refused(createPod("plain", "", asApp, plainContainer, "hostPID: true"), "violates PodSecurity")
		w.runCommands(w.finds(report.PodSecurity, report.Error, "sa", "plain/app"))
		w.succeeds(createPod("plain", "", asApp, plainContainer, "hostPID: true"))
		w.clean("sa", "plain/app")
	})
	w.sub("an exempt namespace", func(w world) {
		w.apply(tenant("exempt", "labels: {"+enforceLabel+": restricted}"), deployment("exempt/app", asApp, plainContainer, "hostPID: true"))
		w.clean("sa", "exempt/app")
	})
	w.sub("a critical priority class", func(w world) {
		const critical = "priorityClassName: system-cluster-critical"
		w.apply(tenant("critical"), deployment("critical/app", asApp, plainContainer, critical))
		w.refused(createPod("critical", "", asApp, plainContainer, critical), "insufficient quota")
		w.finds(report.NotPermission, report.Error, "sa", "critical/app")
		w.fix("sa", "critical/app", "--allow-risky")
		// The quota controller, which does not run here, would write this.
		w.kubectl("patch", "resourcequota", "rbacdoctor-critical-pods", "-n", "critical", "--subresource=status", "--type=merge", "-p", `{"status":{"hard":{"pods":"1000"},"used":{"pods":"0"}}}`)
		w.succeeds(createPod("critical", "", asApp, plainContainer, critical))
		w.clean("sa", "critical/app")
	})
	w.sub("owner references", func(w world) {
		w.apply(tenant("owner"), grant("owner/app", "owner/app", rule("", "configmaps", "get,create,patch")))
		const owner = `{"apiVersion":"apps/v1","kind":"Deployment","name":"x","uid":"1","blockOwnerDeletion":true}`
		create := by("owner/app", "create -f -", "apiVersion: v1\nkind: ConfigMap\nmetadata: "+metadata("owner/child", "ownerReferences: ["+owner+"]"))
		args := sa("owner/app", w.profile(fmt.Sprintf(ownsConfigMaps, false)))
		w.refused(create, "blockOwnerDeletion")
		w.contains(text(w.finds(report.OwnerReference, report.Error, args...)), "update deployments.apps/finalizers in namespace owner", "dry run:")
		w.fix(args...)
		w.succeeds(create)
		w.clean(args...)

		w.kubectl("create", "configmap", "orphan", "-n", "owner")
		adopt := by("owner/app", `patch configmap orphan -n owner -p {"metadata":{"ownerReferences":[`+owner+"]}}")
		args = sa("owner/app", w.profile(fmt.Sprintf(ownsConfigMaps, true)))
		w.refused(adopt, "can't delete")
		w.contains(w.finds(report.OwnerReference, report.Error, args...).Message, "delete configmaps")
		w.fix(args...)
		w.succeeds(adopt)
		w.clean(args...)
	})
	w.sub("owner references, on a child that has no stand-in", func(w world) {
		w.apply(tenant("claims"), grant("claims/app", "claims/app", rule("", "persistentvolumeclaims", "create")))
		const claim = `apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: claims, name: child, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: x, uid: "1", blockOwnerDeletion: true}]}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}`
		create := by("claims/app", "create -f -", claim)
		args := sa("claims/app", w.profile(strings.Replace(fmt.Sprintf(ownsConfigMaps, false), "configmaps", "persistentvolumeclaims", 1)))
		w.refused(create, "blockOwnerDeletion")
		w.finds(report.OwnerReference, report.Error, args...)
		w.fix(args...)
		w.succeeds(create)
	})
}

func TestAdmissionPolicy(t *testing.T) {
	w := start(t, controlplane.Options{Version: controlplane.Current})
	account := w.install(fixtures.Trident())
	w.clean("sa", account)
	w.apply(`
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: no-privileged-namespaces}
spec:
  matchConstraints: {resourceRules: [{operations: [UPDATE], apiGroups: [""], apiVersions: [v1], resources: [namespaces]}]}
  validations: [{expression: "object.metadata.labels.all(key, object.metadata.labels[key] != 'privileged')", message: ask the platform team}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: everywhere}
spec: {policyName: no-privileged-namespaces, validationActions: [Deny]}`)
	w.refused(labelsNamespace(account, "trident"), "ask the platform team")
	w.contains(w.finds(report.AdmissionDenied, report.Error, "sa", account).Message, "no-privileged-namespaces")
	w.kubectl("delete", "validatingadmissionpolicybinding", "everywhere")
	w.succeeds(labelsNamespace(account, "trident"))
	w.clean("sa", account)
}

func TestPodSecurityPolicy(t *testing.T) {
	w := start(t, controlplane.Options{Version: controlplane.Oldest, Flags: map[string]string{"enable-admission-plugins": "PodSecurityPolicy"}})
	policy := func(name, allows string) string {
		return "apiVersion: policy/v1beta1\nkind: PodSecurityPolicy\nmetadata: {name: " + name + "}\nspec: {" + allows +
			", runAsUser: {rule: RunAsAny}, seLinux: {rule: RunAsAny}, fsGroup: {rule: RunAsAny}, supplementalGroups: {rule: RunAsAny}}"
	}
	w.apply(policy("all", `privileged: true, hostNetwork: true, hostPID: true, volumes: ["*"]`), policy("network", "hostNetwork: true, volumes: [projected]"), policy("plain", "volumes: [projected]"))
	for space, c := range map[string]struct{ spec, fix string }{
		"plain": {"hostPID: false", `["plain"]`}, "network": {"hostNetwork: true", `["network"]`}, "custom": {"hostPID: true", "kind: PodSecurityPolicy"},
	} {
		w.sub(space, func(w world) {
			w.apply(tenant(space), deployment(space+"/app", asApp, plainContainer, c.spec))
			w.refused(createPod(space, "", asApp, plainContainer, c.spec), "PodSecurityPolicy")
			w.contains(w.finds(report.PodSecurityPolicy, report.Error, "sa", space+"/app").Remediation.Manifest, c.fix)
			w.fix("sa", space+"/app", "--allow-risky")
			w.succeeds(createPod(space, "", asApp, plainContainer, c.spec))
			w.clean("sa", space+"/app")
		})
	}
	w.sub("the operator's right to create its policy", func(w world) {
		account := w.install(gatekeeperOperator("v0.2.1"))
		w.apply(grant("gatekeeper-system/psp", account, rule("policy", "podsecuritypolicies", "use")))
		w.removeResource("gatekeeper-operator-controller-manager", "podsecuritypolicies")
		create := by(account, "create --dry-run=server -f -", policy("gatekeeper-admin", "volumes: [secret]"))
		w.refused(create, `cannot create resource "podsecuritypolicies"`)
		w.contains(w.diagnose("sa", account).stdout, "podsecuritypolicies")
		w.fix("sa", account)
		w.succeeds(create)
		w.clean("sa", account)
	})
}

func gatekeeperOperator(tag string) fixtures.Operator {
	return fixtures.Operator{
		Profile: "gatekeeper-operator", Image: "registry.example/gatekeeper/gatekeeper-operator:" + tag,
		Account: probe.Account{Namespace: "gatekeeper-system", Name: "gatekeeper-operator-controller-manager"},
	}
}

// removeResource takes a resource out of a ClusterRole's rules.
func (w world) removeResource(clusterRole, resource string) {
	roles := w.plane.Client.RbacV1().ClusterRoles()
	object, err := roles.Get(w.Context(), clusterRole, metav1.GetOptions{})
	w.must(err)
	object.Rules = slices.DeleteFunc(object.Rules, func(r rbacv1.PolicyRule) bool { return slices.Contains(r.Resources, resource) })
	_, err = roles.Update(w.Context(), object, metav1.UpdateOptions{})
	w.must(errors.Join(err, w.plane.Settle()))
}
