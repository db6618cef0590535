package question

import (
	"cmp"
	_ "embed"
	"slices"
	"strconv"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

//go:embed installers.yaml
var installersYAML []byte

// Installer is a tool that applies manifests.
type Installer struct {
	Name string `json:"name"`
	// Includes names installers whose steps together are this one's.
	Includes []string `json:"includes"`
	// Order is how it sorts the objects: as in the file, by kind, or clusterRolesFirst.
	Order string `json:"order"`
	// Hooks is helm or argocd if it obeys that tool's annotations. Otherwise a hook is an object like any other.
	Hooks string `json:"hooks"`
	// Steps are for the traits that traitsOf returns, or for the release as a whole.
	Steps []Step `json:"steps"`
}

// InstallerNames returns the names of the installers, the default first.
func InstallerNames() []string {
	var names []string
	for _, installer := range decodeEmbedded[Installer](installersYAML) {
		names = append(names, installer.Name)
	}
	return names
}

// InstallerNamed returns the installer that has one of InstallerNames.
func InstallerNamed(name string) Installer {
	all := decodeEmbedded[Installer](installersYAML)
	found := all[slices.IndexFunc(all, func(installer Installer) bool { return installer.Name == name })]
	for _, part := range all {
		if slices.Contains(found.Includes, part.Name) {
			found.Order, found.Hooks, found.Steps = part.Order, part.Hooks, slices.Concat(found.Steps, part.Steps)
		}
	}
	return found
}

// IsHelm reports whether the installer keeps a release, and refuses objects that it did not create.
func (i Installer) IsHelm() bool { return i.Hooks == "helm" }

// WantsOfRelease returns what the installer needs in the install's namespace, whatever the objects.
func (i Installer) WantsOfRelease(in Context) []Want {
	return i.wants([]string{"release"}, target{namespace: in.Namespace}, in)
}

// WantsOf returns what it needs to apply an object of that resource.
func (i Installer) WantsOf(object *cluster.Heading, resource string, apis cluster.APIs) []Want {
	on := target{GroupResource: schema.GroupResource{Group: object.Group, Resource: resource}, namespace: object.Namespace, name: object.Name}
	return i.wants(i.traitsOf(object), on, Context{APIs: apis})
}

func (i Installer) wants(traits []string, on target, in Context) []Want {
	var wants []Want
	for _, step := range i.Steps {
		if step.isFor(traits...) {
			wants = distinct.Append(wants, step.wants(on, in)...)
		}
	}
	// Helm 3 creates with no name, which is enough for Helm 4 too.
	return slices.DeleteFunc(slices.Clone(wants), func(narrow Want) bool {
		return slices.ContainsFunc(wants, func(wide Want) bool {
			return wide.Check != narrow.Check && wide.Optional == "" && rbac.Includes(wide.Check, narrow.Check)
		})
	})
}

// CreatesByName reports whether it only uses server-side apply, whose checks name the object even if that is new.
func (i Installer) CreatesByName() bool {
	return !slices.ContainsFunc(i.Steps, func(s Step) bool { return s.Resource == "" && s.Unnamed && slices.Contains(s.Verbs, "create") })
}

// traitsOf returns the words by which steps pick objects.
func (i Installer) traitsOf(object *cluster.Heading) []string {
	traits := []string{"object", object.Kind}
	if object.Group == rbacv1.GroupName {
		traits = append(traits, "rbac")
	}
	for _, option := range []string{"Replace", "Force"} {
		if strings.Contains(object.Orders["argocd.argoproj.io/sync-options"], option+"=true") {
			traits = append(traits, option)
		}
	}
	if len(i.eventsOf(object)) == 0 {
		if i.IsHelm() && object.InCRDFolder {
			return []string{"crdFolder"}
		}
		if object.Dropped && object.Orders["helm.sh/resource-policy"] != "keep" {
			traits = append(traits, "dropped")
		}
		return traits
	}
	if i.IsHelm() {
		traits = []string{"hook"}
	}
	if object.Kind == "Job" || object.Kind == "Pod" {
		traits = append(traits, "runningHook")
	}
	if object.Orders["helm.sh/hook-output-log-policy"] != "" {
		traits = append(traits, "loggedHook")
	}
	// By default a hook is removed before it is made again. Helm never removes a CRD.
	policy := strings.ToLower(i.annotation(object, "hook-delete-policy", "hook-delete-policy"))
	if policy != "hook-failed" && policy != "hookfailed" && object.Kind != "CustomResourceDefinition" {
		traits = append(traits, "removedHook")
	}
	return traits
}

// annotation returns what an object tells this installer under Helm's key, or under Argo CD's, which wins there.
func (i Installer) annotation(object *cluster.Heading, ofHelm, ofArgo string) string {
	switch i.Hooks {
	case "helm":
		return object.Orders["helm.sh/"+ofHelm]
	case "argocd":
		return cmp.Or(object.Orders["argocd.argoproj.io/"+ofArgo], object.Orders["helm.sh/"+ofHelm])
	}
	return ""
}

func (i Installer) eventsOf(object *cluster.Heading) []string {
	events := strings.FieldsFunc(strings.ToLower(i.annotation(object, "hook", "hook")), func(r rune) bool { return r == ',' || r == ' ' })
	// Helm has dropped this hook, and Argo CD applies it as a plain object.
	return slices.DeleteFunc(events, func(event string) bool { return event == "crd-install" && !i.IsHelm() })
}

// Phase is when an installer first applies an object.
type Phase int

// The phases, in their order.
const (
	BeforeInstall Phase = iota
	Install
	AfterInstall
	BeforeUpgrade
	AfterUpgrade
	// Removal is an uninstall or a rollback.
	Removal
	// Never is for tests, and for hooks that the installer does not know.
	Never
)

// PhaseOf returns the object's phase.
func (i Installer) PhaseOf(object *cluster.Heading) Phase {
	phases := map[string]Phase{
		"pre-install": BeforeInstall, "presync": BeforeInstall, "sync": Install, "post-install": AfterInstall, "postsync": AfterInstall,
		"pre-upgrade": BeforeUpgrade, "post-upgrade": AfterUpgrade, "syncfail": Removal,
		"pre-rollback": Removal, "post-rollback": Removal, "pre-delete": Removal, "post-delete": Removal, "predelete": Removal, "postdelete": Removal,
	}
	events := i.eventsOf(object)
	if len(events) == 0 {
		return Install
	}
	first := Never
	for _, event := range events {
		if phase, known := phases[event]; known {
			first = min(first, phase)
		}
	}
	return first
}

// ForRemoval is the Optional of all that an object of the phase Removal needs.
const ForRemoval = "Only pruning or uninstalling needs more"

// AppliesFirst reports whether a role exists by the time that the installer sends its binding.
// inFileOrder means that the role stands before the binding in the files.
func (i Installer) AppliesFirst(role, binding *cluster.Heading, inFileOrder bool) bool {
	switch i.Order {
	case "file":
		return inFileOrder
	case "clusterRolesFirst":
		return role.Kind == rbac.ClusterRoleKind
	}
	weight := func(object *cluster.Heading) int {
		weight, _ := strconv.Atoi(i.annotation(object, "hook-weight", "sync-wave"))
		return weight
	}
	order := cmp.Compare(i.PhaseOf(role), i.PhaseOf(binding))
	if isHook := len(i.eventsOf(role)) > 0; isHook || !i.IsHelm() {
		order = cmp.Or(order, cmp.Compare(weight(role), weight(binding)))
		if i.IsHelm() {
			order = cmp.Or(order, cmp.Compare(role.Name, binding.Name)) // Helm sorts hooks by name before kind.
		}
	}
	return order <= 0
}
