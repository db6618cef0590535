package cluster

import (
	"cmp"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// targetsAnnotation lists the namespaces that OLM gives an operator, on its CSV and on its pods.
const targetsAnnotation = "olm.targetNamespaces"

const copiedLabel = "olm.copiedFrom"

// CSV is what the checks read of a ClusterServiceVersion.
type CSV struct {
	rbac.Ref
	// Targets is nil when unknown, and holds "" alone for all namespaces.
	Targets []string `json:"targets"`
	// AllNamespacesOnly means that it supports no namespaced install mode.
	AllNamespacesOnly  bool         `json:"allNamespacesOnly,omitempty"`
	Permissions        []Permission `json:"permissions,omitempty"`
	ClusterPermissions []Permission `json:"clusterPermissions,omitempty"`
	// Accounts holds the accounts of its deployments.
	Accounts []string `json:"accounts,omitempty"`
	// Loose holds the Roles of its bundle that nothing binds.
	Loose []rbac.Role `json:"-"`
	// BoundInBundle holds what the bundle's own bindings grant, beside the CSV's permissions.
	BoundInBundle []Permission `json:"-"`

	// inactive marks a copy, or a version that is being replaced.
	inactive bool
}

// Permission is the rules that a CSV asks for one account.
type Permission struct {
	Account string              `json:"serviceAccountName"`
	Rules   []rbacv1.PolicyRule `json:"rules"`
}

// AllAccounts returns the accounts that the CSV has a deployment or permissions for.
func (c *CSV) AllAccounts() []probe.Account {
	var accounts []probe.Account
	for _, name := range c.Accounts {
		accounts = distinct.Append(accounts, probe.Account{Namespace: c.Namespace, Name: name})
	}
	for _, permission := range slices.Concat(c.Permissions, c.ClusterPermissions) {
		accounts = distinct.Append(accounts, probe.Account{Namespace: c.Namespace, Name: cmp.Or(permission.Account, DefaultAccount)})
	}
	return accounts
}

// Names reports whether the account of that name is one of those.
func (c *CSV) Names(account string) bool {
	return slices.Contains(c.AllAccounts(), probe.Account{Namespace: c.Namespace, Name: account})
}

// TargetsByItself returns the targets of a CSV with no OperatorGroup to say otherwise: the operator's own
// namespace, which is the strictest mode, unless it supports only all namespaces.
func (c *CSV) TargetsByItself() []string {
	switch {
	case c.Targets != nil:
		return c.Targets
	case c.AllNamespacesOnly:
		return []string{""}
	}
	return []string{c.Namespace}
}

// RulesFor returns the rules that the permissions give the account.
func RulesFor(permissions []Permission, account string) []rbacv1.PolicyRule {
	var rules []rbacv1.PolicyRule
	for _, permission := range permissions {
		if permission.Account == account {
			rules = append(rules, permission.Rules...)
		}
	}
	return rules
}

// TargetsOf reads targetsAnnotation, and returns nil if it is absent.
func TargetsOf(annotations map[string]string) []string {
	if targets, present := annotations[targetsAnnotation]; present {
		return strings.Split(targets, ",")
	}
	return nil
}

type csvObject struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Spec     struct {
		InstallModes []struct {
			Type      string `json:"type"`
			Supported bool   `json:"supported"`
		} `json:"installModes"`
		Webhooks    []servedByDeployment `json:"webhookdefinitions"`
		APIServices struct {
			Owned []servedByDeployment `json:"owned"`
		} `json:"apiservicedefinitions"`
		Install struct {
			Spec struct {
				Permissions        []Permission `json:"permissions"`
				ClusterPermissions []Permission `json:"clusterPermissions"`
				Deployments        []struct {
					Name string                `json:"name"`
					Spec appsv1.DeploymentSpec `json:"spec"`
				} `json:"deployments"`
			} `json:"spec"`
		} `json:"install"`
	} `json:"spec"`
	Status struct {
		Phase  string `json:"phase"`
		Reason string `json:"reason"`
	} `json:"status"`
}

type servedByDeployment struct {
	DeploymentName string `json:"deploymentName"`
}

// serves reports whether the deployment is behind a webhook or an APIService of the CSV.
func (o *csvObject) serves(deployment string) bool {
	return slices.Contains(slices.Concat(o.Spec.Webhooks, o.Spec.APIServices.Owned), servedByDeployment{deployment})
}

func (o *csvObject) workloads() []Workload {
	var workloads []Workload
	for _, d := range o.Spec.Install.Spec.Deployments {
		meta := metav1.ObjectMeta{Namespace: o.Metadata.Namespace, Name: d.Name, Labels: map[string]string{"olm.owner": o.Metadata.Name}}
		workloads = append(workloads, deploymentOf(&appsv1.Deployment{ObjectMeta: meta, Spec: d.Spec}))
	}
	return workloads
}

func csvOf(o *csvObject) CSV {
	install := &o.Spec.Install.Spec
	_, copied := o.Metadata.Labels[copiedLabel]
	csv := CSV{
		Ref: refOf(&o.Metadata), Targets: TargetsOf(o.Metadata.Annotations),
		Permissions: install.Permissions, ClusterPermissions: install.ClusterPermissions,
		AllNamespacesOnly: len(o.Spec.InstallModes) > 0,
		inactive:          copied || o.Status.Reason == "Copied" || o.Status.Phase == "Replacing" || o.Status.Phase == "Deleting",
	}
	for _, mode := range o.Spec.InstallModes {
		if mode.Supported && mode.Type != "AllNamespaces" {
			csv.AllNamespacesOnly = false
		}
	}
	for _, workload := range o.workloads() {
		csv.Accounts = append(csv.Accounts, workload.Account().Name)
	}
	return csv
}
