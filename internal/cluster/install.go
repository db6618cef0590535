package cluster

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

// Install is manifests that someone is about to apply.
type Install struct {
	// Namespace is for the objects that have none, and for the record of a Helm release.
	Namespace string
	// Objects holds the objects in the order of the files.
	Objects []Heading
	// Declared holds those of them that the checks read in full.
	Declared *Snapshot
}

// Heading is all that is read of any object of an install. So nothing of a Secret's content is ever held here.
type Heading struct {
	schema.GroupKind
	// Ref has the install's namespace if the object has none, whether or not its kind is namespaced.
	rbac.Ref
	// Orders holds the annotations that tell an installer when and how to apply it.
	Orders map[string]string
	// InCRDFolder means that it is a CRD from the folder crds of a chart.
	InCRDFolder bool
	// Dropped means that the files hold two versions, and only the first has this object.
	Dropped bool
	// Rules are a role's, in this version.
	Rules []rbacv1.PolicyRule
	// SetsRouteHost means that it is a Route with a host or a certificate of its own.
	SetsRouteHost bool
	// ParamKind is the kind from which a ValidatingAdmissionPolicy takes its parameters, if any.
	ParamKind schema.GroupKind

	file string
}

// Install reads the files as manifests to apply in a namespace.
func (f *Files) Install(namespace string) (*Install, error) {
	if slices.ContainsFunc(f.objects, isSnapshot) {
		return nil, errors.New("a snapshot is nothing to install: pass it to --from, and manifests to -f")
	}
	declared, err := f.Declared(namespace)
	if err != nil {
		return nil, err
	}
	install := &Install{Namespace: namespace, Declared: declared}
	for _, object := range f.objects {
		if object.Group == "kustomize.config.k8s.io" {
			continue // Only kustomize reads it.
		}
		heading, err := headingOf(object, namespace)
		if err != nil {
			return nil, err
		}
		folders := strings.Split(cmp.Or(object.Source.Template, filepath.ToSlash(object.Source.File)), "/")
		heading.InCRDFolder = object.Kind == "CustomResourceDefinition" && slices.Contains(folders, "crds") && !slices.Contains(folders, "templates")
		install.Objects = append(install.Objects, heading)
	}
	if len(install.Objects) == 0 {
		return nil, errors.New("the files hold only a kustomization: pipe in the output of kubectl kustomize")
	}
	markDropped(install.Objects)
	return install, nil
}

// markDropped takes the objects before the first repeat for an earlier version, if at least half of them come again.
// If that repeat is in another file, the later version starts with that file.
func markDropped(objects []Heading) {
	key := func(h *Heading) string { return h.Group + "/" + h.Kind + " " + h.Namespace + "/" + h.Name }
	counts, files, earlier := map[string]int{}, map[string]string{}, 0
	for i := range objects {
		object := &objects[i]
		// Files of one version may each declare their Namespace.
		if counts[key(object)]++; earlier == 0 && counts[key(object)] > 1 && object.Kind != "Namespace" {
			if earlier = i; files[key(object)] != object.file {
				earlier = slices.IndexFunc(objects, func(h Heading) bool { return h.file == object.file })
			}
		}
		files[key(object)] = object.file
	}
	var once []*Heading
	for i := range earlier {
		if counts[key(&objects[i])] == 1 {
			once = append(once, &objects[i])
		}
	}
	for _, object := range once {
		object.Dropped = 2*len(once) <= earlier
	}
}

func headingOf(object manifest.Object, namespace string) (Heading, error) {
	var head metav1.PartialObjectMetadata
	if err := object.Decode(&head); err != nil {
		return Heading{}, err
	}
	if head.Name+head.GenerateName == "" {
		return Heading{}, object.Source.Errorf(1, "the %s has no metadata.name, so the API server would reject it: give it one", object.Kind)
	}
	heading := Heading{GroupKind: object.GroupKind(), Ref: rbac.Ref{Namespace: cmp.Or(head.Namespace, namespace), Name: head.Name}, file: object.Source.File}
	heading.Orders = onlyKeys(head.Annotations, "helm.sh/", "argocd.argoproj.io/")
	if proper, isWorkload := KindOfWorkload(object.Kind); isWorkload && object.APIVersion == "v1" && proper.APIVersion != "v1" {
		return Heading{}, object.Source.Errorf(1, "there is no %s in apiVersion v1: write %s", object.Kind, proper.APIVersion)
	}
	if object.Group == rbacGroup {
		var role rbacv1.Role
		err := object.Decode(&role)
		heading.Rules = role.Rules
		return heading, err
	}
	if object.Kind != "Route" && object.Kind != "ValidatingAdmissionPolicy" {
		return heading, nil
	}
	var body struct {
		Spec struct {
			Host string `json:"host"`
			TLS  struct {
				Certificate   string `json:"certificate"`
				CACertificate string `json:"caCertificate"`
			} `json:"tls"`
			ParamKind metav1.TypeMeta `json:"paramKind"`
		} `json:"spec"`
	}
	err := object.Decode(&body)
	heading.SetsRouteHost = object.Group == "route.openshift.io" && body.Spec.Host+body.Spec.TLS.Certificate+body.Spec.TLS.CACertificate != ""
	heading.ParamKind = body.Spec.ParamKind.GroupVersionKind().GroupKind()
	return heading, err
}

// APIsAfter returns the served APIs with those that the install's CRDs define.
func (i *Install) APIsAfter(served APIs) APIs {
	after := APIs{}
	after.addAll(i.Declared.APIs)
	after.addAll(served)
	// By convention, only a kind with no namespace starts with Cluster.
	for _, object := range i.Objects {
		if resource, known := after.ResourceFor(object.GroupKind); !known && strings.HasPrefix(object.Kind, "Cluster") {
			after.add(object.Group, resource, APIResource{})
		}
	}
	return after
}

// Namespaces returns the namespaces that the install may write to or create.
func (i *Install) Namespaces() []string {
	names := []string{i.Namespace}
	for _, object := range i.Objects {
		if names = append(names, object.Namespace); object.Kind == "Namespace" {
			names = append(names, object.Name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// ResourceFor returns the resource of a kind. For one that is not served it is a guess, and known is false.
func (a APIs) ResourceFor(kind schema.GroupKind) (resource string, known bool) {
	if resource = a.ResourceOf(kind.Group, kind.Kind); resource != "" {
		return resource, true
	}
	if kind.Kind == "SecurityContextConstraints" {
		return sccsResource, false
	}
	plural, _ := meta.UnsafeGuessKindToResource(kind.WithVersion(""))
	return plural.Resource, false
}
