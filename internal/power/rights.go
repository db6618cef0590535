package power

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// right is a set of rights that have a rank of their own. Verbs, groups and resources are lists of words,
// in which * stands for any text.
type right struct {
	rank                     Rank
	verbs, groups, resources string
	// gain says which way to more power it opens, if any.
	gain string
	// inSystemNamespaces limits the rank to grants that reach a system namespace.
	inSystemNamespaces bool
}

func rankedRights() []right {
	const reads, writes, deletes, core = "get list watch", "create update patch", " delete deletecollection", "core"
	const rbacGroups, policyGroups = "rbac.authorization.k8s.io authorization.openshift.io", "security.openshift.io policy extensions"
	listed := func(rank Rank, verbs, groups, resources, gain string) right {
		return right{rank: rank, verbs: verbs, groups: groups, resources: resources, gain: gain}
	}
	return []right{
		listed(Nothing, "create", "authentication.k8s.io authorization.k8s.io", "selfsubjectreviews selfsubjectaccessreviews selfsubjectrulesreviews", ""),
		listed(Inventory, "create", "authentication.k8s.io authorization.k8s.io", "tokenreviews subjectaccessreviews localsubjectaccessreviews", ""),
		listed(Reading, reads, core, "pods/log nodes/metrics nodes/stats", ""),
		listed(Changing, writes, "core events.k8s.io coordination.k8s.io discovery.k8s.io networking.k8s.io extensions autoscaling policy storage.k8s.io scheduling.k8s.io",
			"events leases configmaps services endpoints endpointslices ingresses ingressclasses persistentvolumeclaims serviceaccounts pods/eviction "+
				"horizontalpodautoscalers poddisruptionbudgets storageclasses csidrivers csinodes csistoragecapacities volumeattachments priorityclasses", ""),
		listed(Changing, "create", "certificates.k8s.io", "certificatesigningrequests", ""),
		listed(Changing, "update patch", "core apps batch networking.k8s.io", "*s/finalizers", ""),

		listed(Secrets, reads, core, "secrets", "read Secrets"),
		listed(Workloads, writes, core, "secrets", "write Secrets, and so obtain other accounts' tokens"),
		listed(Workloads, "create", core, "serviceaccounts/token", "mint tokens of other accounts"),
		listed(Everything, "impersonate", "core authentication.k8s.io", "users groups serviceaccounts userextras userextras/* uids", "act as others"),
		listed(Everything, "impersonate:* impersonate-on:*", "*", "*", "act as others"),
		listed(Workloads, writes, "core apps batch extensions apps.openshift.io",
			"pods pods/ephemeralcontainers replicationcontrollers deployments daemonsets statefulsets replicasets jobs cronjobs deploymentconfigs",
			"run pods, and so use the Secrets and accounts of their namespace"),
		listed(Workloads, "get create", core, "pods/exec pods/attach pods/portforward", "run commands in pods or reach into them"),
		listed(Everything, "get create update patch", core, "nodes/proxy pods/proxy services/proxy", "reach kubelets or pods directly"),
		listed(Delegating, writes, rbacGroups, "roles clusterroles rolebindings clusterrolebindings", "hand its rights to others"),
		listed(Everything, "escalate bind", rbacGroups, "roles clusterroles", "grant rights that it does not hold, up to cluster-admin"),
		listed(Everything, "updatepsa", distro.RancherGroup, "projects", "set any Pod Security level on every namespace that it can patch"),
		listed(Everything, "manage-namespaces", distro.RancherGroup, "projects", "move namespaces into the project, whose members and Secrets then reach them"),
		listed(Delegating, "update patch", core, "namespaces namespaces/finalize namespaces/status", "change a namespace's labels, its Pod Security level among them"),
		listed(Workloads, "create", core, "namespaces", ""),
		listed(Workloads, deletes, core, "secrets namespaces", "destroy Secrets or namespaces"),
		listed(Workloads, writes+deletes, "core networking.k8s.io", "resourcequotas resourcequotas/status limitranges networkpolicies", "lift the quotas or network policies that confine a namespace"),
		listed(Everything, writes, "argoproj.io kustomize.toolkit.fluxcd.io helm.toolkit.fluxcd.io", "applications applicationsets appprojects kustomizations helmreleases",
			"have a deployer apply anything with the deployer's rights"),
		listed(Delegating, writes, core, "persistentvolumes", "mount host paths through a PersistentVolume"),
		listed(Workloads, "update patch", core, "nodes nodes/status", "steer pods to a node of its choice"),
		listed(Everything, writes+deletes, "admissionregistration.k8s.io", "*", "see, change or wave through other users' requests"),
		listed(Everything, writes, "apiregistration.k8s.io apiextensions.k8s.io", "apiservices customresourcedefinitions", "take over an API"),
		listed(Everything, "approve sign", "certificates.k8s.io", "signers", "have certificates issued, perhaps for other identities"),
		listed(Everything, writes, policyGroups, "securitycontextconstraints", "allow privileged pods"),
		listed(Delegating, writes, policyGroups, "podsecuritypolicies", "allow privileged pods"),
		listed(Everything, "use", policyGroups, "securitycontextconstraints podsecuritypolicies", "run pods with more access to the node"),
		listed(Workloads, "create update", "route.openshift.io", "routes/custom-host", "claim any host name for a Route"),
		{rank: Workloads, verbs: writes + deletes, groups: core, resources: "configmaps", inSystemNamespaces: true,
			gain: "change the cluster's own configuration, such as the ConfigMap aws-auth on EKS"},
	}
}

// includedIn reports whether a grant of the check gives one of these rights. The check's own wildcards count.
func (r right) includedIn(check probe.Check) bool {
	listed := func(words, value string) bool {
		for word := range strings.FieldsSeq(words) {
			if value == "*" || spelling.Matches(word, value) {
				return true
			}
		}
		return false
	}
	// A rule on */exec is one on pods/exec.
	anyParent := check.Resource == "*" && strings.Contains(r.resources+" ", "/"+check.Subresource+" ")
	verbListed := listed(r.verbs, check.Verb) && (check.Verb != "*" || r.groups != "*")
	return check.Path == "" && verbListed && listed(r.groups, cmp.Or(check.Group, "core")) && (listed(r.resources, check.RuleResource()) || anyParent)
}

// Risk says what more the checks let an account do, and is empty if they open no known way to more power.
func Risk(checks []probe.Check) string {
	if gains := Gains(checks); gains != "" {
		return "The account can then " + gains
	}
	return ""
}

// Gains is Risk without its subject: "read Secrets".
func Gains(checks []probe.Check) string {
	if slices.ContainsFunc(checks, IsEverything) {
		return "do anything there, as an administrator can"
	}
	var gains []string
	for _, r := range rankedRights() {
		if slices.ContainsFunc(checks, func(check probe.Check) bool {
			return r.includedIn(check) && (!r.inSystemNamespaces || check.Namespace == "" || IsSystemNamespace(check.Namespace))
		}) {
			gains = distinct.Append(gains, r.gain)
		}
	}
	if slices.ContainsFunc(checks, func(c probe.Check) bool { return c.Resource == "*" || c.Path == "*" }) {
		gains = append(gains, "use whatever the wildcard covers, now and later")
	}
	return strings.Join(gains, "; ")
}

// IsEverything reports whether the check is for every verb on every resource.
func IsEverything(c probe.Check) bool {
	return c.Verb == "*" && c.Group == "*" && c.Resource == "*" && c.Subresource == "" && c.Name == ""
}
