package subject

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Environment is what holds for the whole cluster.
type Environment struct {
	// Version is the API server's gitVersion, if it is known.
	Version string
	APIs    cluster.APIs
	// APIsGuessed means that no discovery is at hand, so APIs holds Kubernetes' own and those that the files define.
	APIsGuessed bool
	Distros     distro.Set
	// DistrosAssumed means that the user named the distributions, so the cluster need not behave like them yet.
	DistrosAssumed bool
	// RancherWebhookMissing means that the cluster is known to lack Rancher's namespace webhook.
	RancherWebhookMissing bool
	// AllowsEverything means that the server's authorization is off.
	AllowsEverything bool
	PodSecurity      *podfit.PodSecurity
	Gaps             []gap.Gap
}

func readEnvironment(ctx context.Context, view *cluster.View, assumed distro.Set) (*Environment, error) {
	env := &Environment{Version: view.Version(), Distros: slices.Clone(assumed), DistrosAssumed: len(assumed) > 0, APIsGuessed: view.GuessesAPIs()}
	var webhooks Lookup[cluster.Webhooks]
	var apisErr, authorizerErr, podSecurityErr error
	var reads sync.WaitGroup
	reads.Go(func() { env.APIs, apisErr = view.APIs(ctx) })
	reads.Go(func() { webhooks = NewLookup(view.Webhooks.Get(ctx, rbac.Ref{Name: cluster.RancherWebhooksName})) })
	reads.Go(func() { env.AllowsEverything, authorizerErr = view.AllowsEverything(ctx) })
	env.PodSecurity, podSecurityErr = podfit.NewPodSecurity(env.Version)
	reads.Wait()
	if err := cmp.Or(fatal(view, apisErr), podSecurityErr); err != nil {
		return nil, err
	}
	env.Gaps = slices.Concat(
		gap.Of("the served APIs, so optional operations and the distribution", apisErr),
		gap.Of("whether the server allows everything", authorizerErr))
	if view.Client != nil && env.Version == "" {
		env.Gaps = append(env.Gaps, gap.Gap{What: "the server's version, which also shows some distributions", Why: "you may not get /version", Kind: report.NotPermitted})
	}

	if !env.DistrosAssumed {
		env.Distros = detect(ctx, view, env.APIs, webhooks.Value)
		env.RancherWebhookMissing = !webhooks.Unread() && !slices.Contains(webhooks.Value.Names, distro.RancherWebhook)
		if webhooks.Unread() {
			env.Gaps = append(env.Gaps, gap.Of("whether Rancher's webhook is installed", webhooks.Err)...)
		}
	}
	for i := range env.Distros {
		if found := &env.Distros[i]; found.Name == distro.Rancher && found.Version == "" {
			found.Version = view.RancherVersion(ctx)
		}
	}
	return env, nil
}

// detect prefers what a snapshot recorded, since it lacks the server's address. A later release may have
// recorded a name that this one does not know, and then the objects decide.
func detect(ctx context.Context, view *cluster.View, apis cluster.APIs, webhooks cluster.Webhooks) distro.Set {
	facts := distro.Facts{GitVersion: view.Version(), Groups: apis.Groups(), RancherWebhooks: webhooks.Names}
	if view.Stored == nil {
		server := view.Client.Server()
		facts.Host = server.Hostname()
		// No check depends on this, so a failed read hides nothing.
		facts.HasAutopilotWebhook = distro.Detect(facts).Has("gke") && view.HasMutatingWebhook(ctx, distro.AutopilotWebhook)
	} else if recorded, err := distro.Parse(view.Stored.Distributions); err == nil && len(recorded) > 0 {
		return recorded
	}
	return distro.Detect(facts)
}

// Serves takes GROUP or GROUP/RESOURCE. The groups of an assumed distribution count as served.
func (env *Environment) Serves(api string) bool {
	group, _, _ := strings.Cut(api, "/")
	return env.APIs.Serves(api) || !env.APIs.Serves(group) && slices.Contains(env.Distros.Groups(), group)
}

// OpenShiftRelease returns the release whose SCCs to assume. The server's version tells it only on a real OpenShift.
func (env *Environment) OpenShiftRelease() podfit.Release {
	if !env.APIs.Serves(distro.SCCGroup) {
		return podfit.ReleaseOf(env.Distros.Version(distro.OpenShift), "")
	}
	return podfit.ReleaseOf(env.Distros.Version(distro.OpenShift), env.Version)
}

// AsServerAsks gives a check the namespace that the server would put into it. A request on one Namespace
// carries that name as its namespace. The verbs use and bind carry the namespace of the pod or the binding,
// and impersonating a ServiceAccount that of the account.
// Any other request on a cluster-scoped resource carries none.
func (env *Environment) AsServerAsks(check probe.Check) probe.Check {
	switch {
	case check.Group == "" && check.Resource == "namespaces" && !slices.Contains([]string{"create", "list", "watch", "deletecollection"}, check.Verb):
		check.Name = cmp.Or(check.Name, check.Namespace)
		check.Namespace = check.Name
	case check.Verb == "use" || check.Verb == "bind" || strings.HasPrefix(check.Verb, "impersonate") && check.Resource == "serviceaccounts":
	case env.APIs.ClusterScoped(check.Group, check.Resource):
		check.Namespace = ""
	}
	return check
}

// NeverAskedInNamespace reports whether the check has a namespace that the server would not put into it.
// A Role that holds such a rule grants nothing by it.
func (env *Environment) NeverAskedInNamespace(check probe.Check) bool {
	return check.Namespace != "" && env.AsServerAsks(check).Namespace != check.Namespace
}
