package diagnose

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// environment is what holds for the whole cluster.
type environment struct {
	outcome
	apis    cluster.APIs
	distros distro.Set
	// webhookAbsent means that Rancher's APIs are there, but its namespace webhook is not.
	webhookAbsent    bool
	allowsEverything bool
}

func (d *Doctor) live() bool { return d.view != nil && d.view.Client != nil }

func (d *Doctor) readEnvironment(ctx context.Context) (*environment, error) {
	if d.view == nil {
		return &environment{apis: cluster.BuiltInAPIs(), distros: d.Distributions}, nil
	}
	env := &environment{}
	var webhooks cluster.Webhooks
	var apisErr, webhooksErr, authorizerErr error
	together(
		func() { env.apis, apisErr = d.view.APIs(ctx) },
		func() { webhooks, webhooksErr = d.view.Webhooks.Get(ctx, rbac.Ref{Name: cluster.RancherWebhooksName}) },
		func() {
			if d.live() {
				env.allowsEverything, authorizerErr = d.view.Client.AllowsEverything(ctx)
			} else {
				env.allowsEverything = d.view.Stored.AllowsEverything
			}
		},
	)
	if err := d.vital(apisErr); err != nil {
		return nil, err
	}
	env.unread("the served APIs, so optional operations and the distribution", apisErr)
	env.unread("whether the server allows everything", authorizerErr)

	facts := distro.Facts{GitVersion: d.view.Version(), Groups: env.apis.Groups(), RancherWebhooks: webhooks.Names}
	if d.live() {
		server := d.view.Client.Server()
		facts.Host = server.Hostname()
	}
	env.distros = slices.Clone(d.Distributions)
	if len(env.distros) == 0 {
		env.distros = d.detect(facts)
		env.webhookAbsent = (webhooksErr == nil || errors.Is(webhooksErr, cluster.ErrNotFound)) && !slices.Contains(webhooks.Names, distro.RancherWebhook)
	}
	for i := range env.distros {
		if found := &env.distros[i]; found.Name == distro.Rancher && found.Version == "" {
			found.Version = d.view.RancherVersion(ctx)
		}
	}
	return env, nil
}

func (d *Doctor) detect(facts distro.Facts) distro.Set {
	if stored := d.view.Stored; stored != nil {
		// A later release may have recorded a name that this one does not know.
		if recorded, err := distro.Parse(stored.Distributions); err == nil && len(recorded) > 0 {
			return recorded
		}
	}
	return distro.Detect(facts)
}

// vital returns an error for a read that the needs depend on. A caller may lack the right to it,
// and files may lack it; but to go on after a server's failure could end in a false all-clear.
func (d *Doctor) vital(err error) error {
	if err == nil || !d.live() || apierrors.IsForbidden(err) {
		return nil
	}
	return d.view.Client.Explain(err)
}

// serves takes the groups of an assumed distribution as served.
func (env *environment) serves(api string) bool {
	group, _, _ := strings.Cut(api, "/")
	return env.apis.Serves(api) || !env.apis.Serves(group) && slices.Contains(env.distros.Groups(), group)
}

// scoped returns the check as the server would ask it. misplaced means that it was for
// a cluster-scoped resource in a namespace, where a rule for it grants nothing.
func (env *environment) scoped(check probe.Check) (asked probe.Check, misplaced bool) {
	namespace := check.Namespace
	switch {
	case check.Group == "" && check.Resource == "namespaces" && !slices.Contains([]string{"create", "list", "watch", "deletecollection"}, check.Verb):
		// A request on a Namespace carries its name as the namespace.
		check.Name = cmp.Or(check.Name, namespace)
		check.Namespace = check.Name
	case check.Verb == "use" || check.Verb == "bind":
		// These carry the namespace of the pod or of the binding.
	case env.apis.ClusterScoped(check.Group, check.Resource):
		check.Namespace = ""
	}
	return check, namespace != "" && check.Namespace != namespace
}
