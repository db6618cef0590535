package remedy

import (
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// danger is a set of rights that opens a way to more power. Each field lists words.
type danger struct {
	verbs, groups, resources string
	gain                     string
}

func dangers() []danger {
	const write, core = "create update patch", "core"
	return []danger{
		{"get list watch", core, "secrets", "read Secrets"},
		{write, core, "secrets", "write Secrets, and so obtain other accounts' tokens"},
		{"create", core, "serviceaccounts/token", "mint tokens of other accounts"},
		{"impersonate", "core authentication.k8s.io", "users groups serviceaccounts userextras uids", "act as others"},
		{write, "core apps batch extensions apps.openshift.io",
			"pods pods/ephemeralcontainers replicationcontrollers deployments daemonsets statefulsets replicasets jobs cronjobs deploymentconfigs",
			"run pods, and so use the Secrets and accounts of their namespace"},
		{"get create", core, "pods/exec pods/attach pods/portforward", "run commands in pods or reach into them"},
		{"get create update patch", core, "nodes/proxy pods/proxy services/proxy", "reach kubelets or pods directly"},
		{write, "rbac.authorization.k8s.io authorization.openshift.io", "roles clusterroles rolebindings clusterrolebindings", "hand its rights to others"},
		{"escalate bind", "rbac.authorization.k8s.io", "roles clusterroles", "grant rights that it does not hold, up to cluster-admin"},
		{"updatepsa", "management.cattle.io", "projects", "set any Pod Security level on every namespace that it can patch"},
		{"manage-namespaces", "management.cattle.io", "projects", "move namespaces into the project, whose members and Secrets then reach them"},
		{"update patch", core, "namespaces", "change a namespace's labels, its Pod Security level among them"},
		{"delete deletecollection", core, "secrets namespaces", "destroy Secrets or namespaces"},
		{write + " delete deletecollection", "core networking.k8s.io", "resourcequotas resourcequotas/status limitranges networkpolicies", "lift the quotas or network policies that confine a namespace"},
		{write, "argoproj.io kustomize.toolkit.fluxcd.io helm.toolkit.fluxcd.io", "applications applicationsets appprojects kustomizations helmreleases", "have a deployer apply anything with the deployer's rights"},
		{write, core, "persistentvolumes", "mount host paths through a PersistentVolume"},
		{"update patch", core, "nodes nodes/status", "steer pods to a node of its choice"},
		{write + " delete", "admissionregistration.k8s.io",
			"mutatingwebhookconfigurations validatingwebhookconfigurations mutatingadmissionpolicies mutatingadmissionpolicybindings validatingadmissionpolicies validatingadmissionpolicybindings",
			"see, change or wave through other users' requests"},
		{write, "apiregistration.k8s.io apiextensions.k8s.io", "apiservices customresourcedefinitions", "take over an API"},
		{"approve sign", "certificates.k8s.io", "signers", "have certificates issued, perhaps for other identities"},
		{write, "security.openshift.io policy extensions", "securitycontextconstraints podsecuritypolicies", "allow privileged pods"},
		{"use", "security.openshift.io policy extensions", "securitycontextconstraints podsecuritypolicies", "run pods with more access to the node"},
		{"create update", "route.openshift.io", "routes/custom-host", "claim any host name for a Route"},
	}
}

func (d danger) opens(check probe.Check) bool {
	listed := func(words, value string) bool { return value == "*" || strings.Contains(" "+words+" ", " "+value+" ") }
	group := check.Group
	if group == "" {
		group = "core"
	}
	anyParent := check.Resource == "*" && strings.Contains(d.resources+" ", "/"+check.Subresource+" ")
	return listed(d.verbs, check.Verb) && listed(d.groups, group) && (listed(d.resources, check.RuleResource()) || anyParent)
}

// Risk says what more the checks let an account do, and is empty if they open no way to more power.
func Risk(checks []probe.Check) string {
	var gains []string
	for _, d := range dangers() {
		if slices.ContainsFunc(checks, d.opens) {
			gains = append(gains, d.gain)
		}
	}
	if slices.ContainsFunc(checks, func(c probe.Check) bool { return c.Resource == "*" || c.Path == "*" }) {
		gains = append(gains, "use whatever the wildcard covers, now and later")
	}
	if len(gains) == 0 {
		return ""
	}
	return "The account can then " + strings.Join(gains, "; ")
}
