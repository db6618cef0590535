// Package catalog holds profiles, which say what operators do, and recognises the operator of an account.
package catalog

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Profile says what one account of an operator does. docs/profiles.md describes each field.
type Profile struct {
	APIVersion    string             `json:"apiVersion"`
	Kind          string             `json:"kind"`
	Name          string             `json:"name"`
	Summary       string             `json:"summary,omitempty"`
	Upstream      Upstream           `json:"upstream,omitzero"`
	Transient     bool               `json:"transient,omitempty"`
	Sidecar       bool               `json:"sidecar,omitempty"`
	UsualSidecars []string           `json:"usualSidecars,omitempty"`
	NeedsNothing  bool               `json:"needsNothing,omitempty"`
	Match         Match              `json:"match,omitzero"`
	Settings      map[string]Setting `json:"settings,omitempty"`
	Operations    []Operation        `json:"operations,omitempty"`
}

// NewProfile returns an empty profile in the current format.
func NewProfile(name string) *Profile {
	return &Profile{APIVersion: profileAPIVersion, Kind: profileKind, Name: name}
}

// Upstream says what a profile was checked against.
type Upstream struct {
	Repository string   `json:"repository,omitempty"`
	Versions   string   `json:"versions,omitempty"`
	Checked    []string `json:"checked,omitempty"`
}

// Match says how to recognise the operator.
type Match struct {
	Images       []string          `json:"images,omitempty"`
	Versions     string            `json:"versions,omitempty"`
	Args         []string          `json:"args,omitempty"`
	NotArgs      []string          `json:"notArgs,omitempty"`
	Labels       map[string]string `json:"labels,omitempty"`
	Accounts     []string          `json:"accounts,omitempty"`
	VersionFrom  []string          `json:"versionFrom,omitempty"`
	MayNotUseAPI bool              `json:"mayNotUseAPI,omitempty"`
}

// Setting says where an install keeps a value that the operations depend on.
type Setting struct {
	Flags   []string `json:"flags,omitempty"`
	Env     string   `json:"env,omitempty"`
	Pattern string   `json:"pattern,omitempty"`
	Granted *Granted `json:"granted,omitempty"`
	Assumed Values   `json:"assumed,omitzero"`
	Default Values   `json:"default,omitempty"`
}

// Values is a list that may be written as one value.
type Values []string

// UnmarshalJSON takes a string or a list of strings.
func (v *Values) UnmarshalJSON(data []byte) error {
	var one string
	if json.Unmarshal(data, &one) == nil {
		*v = Values{one}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(v))
}

// Granted takes a setting from the account's own rules for a resource: their names, their namespaces,
// or whether there are any.
type Granted struct {
	APIGroup   string `json:"apiGroup"`
	Resource   string `json:"resource"`
	Like       string `json:"like,omitempty"`
	Namespaces bool   `json:"namespaces,omitempty"`
	Anywhere   bool   `json:"anywhere,omitempty"`
}

// Operation is one thing that the operator does.
type Operation struct {
	ID          string            `json:"id,omitempty"`
	Include     string            `json:"include,omitempty"`
	With        map[string]string `json:"with,omitempty"`
	Breaks      string            `json:"breaks,omitempty"`
	Severity    report.Severity   `json:"severity,omitempty"`
	Feature     string            `json:"feature,omitempty"`
	Sample      bool              `json:"sample,omitempty"`
	Versions    string            `json:"versions,omitempty"`
	When        Condition         `json:"when,omitzero"`
	Permanent   string            `json:"permanent,omitempty"`
	PermanentOn map[string]string `json:"permanentOn,omitempty"`
	Rules       []Rule            `json:"rules,omitempty"`

	WritesNamespace    *NamespaceWrite `json:"writesNamespace,omitempty"`
	RestoresNamespaces bool            `json:"restoresNamespaces,omitempty"`
	CreatesRoles       []CreatedRole   `json:"createsRoles,omitempty"`
	BindsRoles         []RoleName      `json:"bindsRoles,omitempty"`
	Owns               []Ownership     `json:"owns,omitempty"`
	RunsPods           []Pod           `json:"runsPods,omitempty"`
	SetsRouteHost      *RouteHost      `json:"setsRouteHost,omitempty"`
	RequiresObject     *RequiredObject `json:"requiresObject,omitempty"`
}

// Condition limits an operation to some clusters and installs.
type Condition struct {
	Served    []string          `json:"served,omitempty"`
	NotServed []string          `json:"notServed,omitempty"`
	Is        map[string]string `json:"is,omitempty"`
	IsNot     map[string]string `json:"isNot,omitempty"`
}

// Rule is an RBAC rule that is needed in a namespace, or cluster-wide, by all of an operation's versions or by some.
type Rule struct {
	rbacv1.PolicyRule `json:",inline"`
	Namespace         string `json:"namespace,omitempty"`
	Versions          string `json:"versions,omitempty"`
	// Since is set in an AppliedOperation: the release in which the right was new, if an earlier checked one lacks it.
	Since string `json:"-"`
}

// NamespaceWrite is the action of setting labels or annotations on a namespace.
type NamespaceWrite struct {
	Name        string            `json:"name"`
	Verb        string            `json:"verb"`
	Creates     bool              `json:"creates,omitempty"`
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

// RoleName names a role, and the namespace of the role or of its binding.
type RoleName struct {
	Kind      string `json:"kind"`
	Name      string `json:"name"`
	Namespace string `json:"namespace,omitempty"`
}

// Ref returns the role itself, which has no namespace if it is a ClusterRole.
func (r RoleName) Ref() rbac.Ref {
	if r.Kind == rbac.ClusterRoleKind {
		return rbac.Ref{Name: r.Name}
	}
	return rbac.Ref{Namespace: r.Namespace, Name: r.Name}
}

// CreatedRole is the action of creating a role.
type CreatedRole struct {
	RoleName `json:",inline"`
	Binds    bool   `json:"binds,omitempty"`
	Rules    []Rule `json:"rules"`
}

// Ownership is the action of setting owner references.
type Ownership struct {
	APIVersion    string   `json:"apiVersion"`
	Kind          string   `json:"kind"`
	Resource      string   `json:"resource"`
	ClusterScoped bool     `json:"clusterScoped,omitempty"`
	Namespace     string   `json:"namespace,omitempty"`
	Children      []string `json:"children"`
	Adopts        bool     `json:"adopts,omitempty"`
	NonBlocking   bool     `json:"nonBlocking,omitempty"`
	Ungranted     bool     `json:"ungranted,omitempty"`
}

// Pod is the action of running a pod.
type Pod struct {
	Name         string         `json:"name"`
	Namespace    string         `json:"namespace,omitempty"`
	Controller   string         `json:"controller"`
	SelfAdmitted bool           `json:"selfAdmitted,omitempty"`
	Spec         corev1.PodSpec `json:"spec"`
}

// RouteHost is the action of setting a Route's host.
type RouteHost struct {
	Namespace string `json:"namespace,omitempty"`
	Changes   bool   `json:"changes,omitempty"`
}

// RequiredObject is the action of looking up an object by labels and name.
type RequiredObject struct {
	Kind         string            `json:"kind"`
	Labels       map[string]string `json:"labels,omitempty"`
	Name         string            `json:"name,omitempty"`
	StartupError string            `json:"startupError,omitempty"`
}
