package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

const (
	pageSize = 1000
	// csvPageSize is smaller because a CSV carries icons and descriptions.
	csvPageSize = 50
	rbacGroup   = "rbac.authorization.k8s.io"
	rbacAPI     = rbacGroup + "/v1"
)

// Live returns a view of the cluster behind the client.
func Live(client *probe.Client) *View {
	managed := func(w Workload) bool { return w.managed }
	csvs := remote[csvObject, CSV]{
		client: client, apiVersion: "operators.coreos.com/v1alpha1", resource: csvsResource, convert: csvOf,
		selector: "!" + copiedLabel, pageSize: csvPageSize, drop: func(c CSV) bool { return c.inactive },
	}
	return &View{
		Client:              client,
		Namespaces:          live(client, "v1", namespacesResource, namespaceOf, nil),
		Accounts:            live(client, "v1", accountsResource, accountOf, nil),
		Roles:               live(client, rbacAPI, rolesResource, roleOf, nil),
		ClusterRoles:        live(client, rbacAPI, clusterRolesResource, clusterRoleOf, nil),
		RoleBindings:        live(client, rbacAPI, roleBindingsResource, roleBindingOf, nil),
		ClusterRoleBindings: live(client, rbacAPI, clusterRoleBindingsResource, clusterRoleBindingOf, nil),
		SCCs:                live(client, "security.openshift.io/v1", sccsResource, sccOf, nil),
		PSPs:                live(client, "policy/v1beta1", pspsResource, pspOf, nil),
		CSVs:                newTable(csvs.list, csvs.get),
		Webhooks:            live(client, "admissionregistration.k8s.io/v1", webhooksResource, webhooksOf, nil),
		Templates:           live(client, "management.cattle.io/v3", templatesResource, templateOf, nil),
		workloads: map[string]*Table[Workload]{
			"Deployment":  live(client, "apps/v1", "deployments", deploymentOf, managed),
			"StatefulSet": live(client, "apps/v1", "statefulsets", statefulSetOf, managed),
			"DaemonSet":   live(client, "apps/v1", "daemonsets", daemonSetOf, managed),
			"ReplicaSet":  live(client, "apps/v1", "replicasets", replicaSetOf, managed),
			"CronJob":     live(client, "batch/v1", "cronjobs", cronJobOf, managed),
			"Job":         live(client, "batch/v1", "jobs", jobOf, managed),
			"Pod":         live(client, "v1", "pods", podOf, managed),
		},
	}
}

// HasMutatingWebhook reports whether a live cluster is seen to have the configuration.
func (v *View) HasMutatingWebhook(ctx context.Context, name string) bool {
	configurations := remote[admissionv1.MutatingWebhookConfiguration, bool]{
		client: v.Client, apiVersion: "admissionregistration.k8s.io/v1", resource: "mutatingwebhookconfigurations",
		convert: func(*admissionv1.MutatingWebhookConfiguration) bool { return true },
	}
	found, _ := configurations.get(ctx, rbac.Ref{Name: name})
	return found
}

func live[Wire any, T keyed](client *probe.Client, apiVersion, resource string, convert func(*Wire) T, drop func(T) bool) *Table[T] {
	r := remote[Wire, T]{client: client, apiVersion: apiVersion, resource: resource, convert: convert, drop: drop, pageSize: pageSize}
	return newTable(r.list, r.get)
}

// remote reads one resource, and keeps only what convert takes from each object.
type remote[Wire, T any] struct {
	client               *probe.Client
	apiVersion, resource string
	selector             string
	fields               string
	pageSize             int
	convert              func(*Wire) T
	// drop leaves items out of a list as each page arrives.
	drop func(T) bool
}

// Path returns the URL path of a collection, or of one object if it has a name.
func Path(apiVersion, resource string, ref rbac.Ref) string {
	path := "/apis/" + apiVersion
	if !strings.Contains(apiVersion, "/") {
		path = "/api/" + apiVersion
	}
	if ref.Namespace != "" {
		path += "/namespaces/" + ref.Namespace
	}
	return strings.TrimSuffix(path+"/"+resource+"/"+ref.Name, "/")
}

// builtIn reports whether client-go has the type, and so can decode protobuf.
func (r remote[Wire, T]) builtIn() bool {
	_, ok := any(new(Wire)).(runtime.Object)
	return ok
}

func (r remote[Wire, T]) fetch(ctx context.Context, ref rbac.Ref, query url.Values) ([]byte, error) {
	accept := runtime.ContentTypeJSON
	if r.builtIn() {
		accept = probe.AcceptProtobuf
	}
	return r.client.Get(ctx, Path(r.apiVersion, r.resource, ref), query, accept)
}

func (r remote[Wire, T]) get(ctx context.Context, ref rbac.Ref) (item T, err error) {
	body, err := r.fetch(ctx, ref, nil)
	// Every server serves the built-in kinds, so a 404 that names no object is a proxy's.
	if IsObjectNotFound(err) || apierrors.IsNotFound(err) && !r.builtIn() {
		return item, ErrNotFound
	}
	if err != nil {
		return item, err
	}
	wire, name, err := r.decode(body)
	if err != nil || name != ref.Name {
		return item, probe.ErrEmptyAnswer
	}
	return r.convert(wire), nil
}

// IsObjectNotFound reports whether the API server itself says that a named object does not exist.
func IsObjectNotFound(err error) bool {
	var status apierrors.APIStatus
	return apierrors.IsNotFound(err) && errors.As(err, &status) && status.Status().Details != nil && status.Status().Details.Name != ""
}

func (r remote[Wire, T]) decode(body []byte) (wire *Wire, name string, err error) {
	wire = new(Wire)
	if object, ok := any(wire).(runtime.Object); ok {
		if err = runtime.DecodeInto(scheme.Codecs.UniversalDeserializer(), body, object); err == nil {
			name, err = meta.NewAccessor().Name(object)
		}
		return wire, name, err
	}
	var head metav1.PartialObjectMetadata
	err = errors.Join(json.Unmarshal(body, &head), json.Unmarshal(body, wire))
	return wire, head.Name, err
}

func (r remote[Wire, T]) list(ctx context.Context, namespace string) ([]T, error) {
	var items []T
	query := url.Values{"limit": {strconv.Itoa(r.pageSize)}}
	for key, value := range map[string]string{"labelSelector": r.selector, "fieldSelector": r.fields} {
		if value != "" {
			query.Set(key, value)
		}
	}
	for restarts := 0; ; {
		body, err := r.fetch(ctx, rbac.Ref{Namespace: namespace}, query)
		if (apierrors.IsResourceExpired(err) || apierrors.IsGone(err)) && query.Has("continue") {
			// The pages read so far are stale. Start again, and the second time without pages.
			items = nil
			query.Del("continue")
			if restarts++; restarts > 1 {
				query.Del("limit")
			}
			continue
		}
		if apierrors.IsNotFound(err) && !r.builtIn() {
			return nil, ErrNotServed
		}
		if err != nil {
			return nil, err
		}
		page, next, err := r.decodePage(body)
		if err != nil {
			return nil, fmt.Errorf("cannot decode the list of %s: %w", r.resource, err)
		}
		if r.drop != nil {
			page = slices.DeleteFunc(page, r.drop)
		}
		if items = append(items, page...); next == "" {
			return items, nil
		}
		query.Set("continue", next)
	}
}

func (r remote[Wire, T]) decodePage(body []byte) (items []T, next string, err error) {
	if !r.builtIn() {
		var list struct {
			Metadata metav1.ListMeta `json:"metadata"`
			Items    []Wire          `json:"items"`
		}
		if err = json.Unmarshal(body, &list); err == nil && list.Items == nil {
			err = probe.ErrEmptyAnswer
		}
		for i := range list.Items {
			items = append(items, r.convert(&list.Items[i]))
		}
		return items, list.Metadata.Continue, err
	}
	list, err := runtime.Decode(scheme.Codecs.UniversalDeserializer(), body)
	if err != nil {
		return nil, "", probe.ErrEmptyAnswer
	}
	err = meta.EachListItem(list, func(object runtime.Object) error {
		wire, ok := any(object).(*Wire)
		if !ok {
			return fmt.Errorf("it holds a %T", object)
		}
		items = append(items, r.convert(wire))
		return nil
	})
	if err == nil {
		next, err = meta.NewAccessor().Continue(list)
	}
	return items, next, err
}
