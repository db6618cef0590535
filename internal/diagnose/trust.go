package diagnose

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// source is where needs come from. Names, images, CSVs and logs are claims by whoever
// owns the namespace, so a grant for one is held back until someone vouches for it.
type source struct {
	// doubt says why it is only a claim, and is empty once vouched for.
	doubt string
	// profile and csv are set if the source is one.
	profile *catalog.Profile
	csv     bool
	// impostor means that the account lacks most of the profile's cluster-wide rights.
	impostor bool
}

const (
	vouchAdvice  = ". Review the grant, then pass --allow-risky to vouch for it"
	defaultDoubt = "Every pod that names no account runs as default, so either the pod lacks serviceAccountName, or default is meant, as in old OLM bundles"
)

// weighTrust vouches for a profile if the account already holds most of its cluster-wide rights,
// which only an administrator can have given it.
func (e *exam) weighTrust(ctx context.Context) {
	wide := map[*source]map[probe.Check]bool{}
	for _, n := range e.needs {
		check := n.Check
		if check.Group == "" && check.Resource == "namespaces" {
			check.Namespace = "" // A tenant's own Role could grant it with the namespace.
		}
		everyoneHas := check.Path != "" || strings.HasPrefix(check.Resource, "selfsubject")
		if n.source.profile == nil || n.source.doubt == "" || check.Namespace != "" || everyoneHas || n.Severity == report.Info || n.Distribution != "" {
			continue
		}
		if wide[n.source] == nil {
			wide[n.source] = map[probe.Check]bool{}
		}
		wide[n.source][check] = true
	}
	for _, n := range e.needs {
		// With no cluster-wide right to go by, an account that has none of the others is still no install.
		if from := n.source; from.profile != nil && from.doubt != "" && wide[from] == nil {
			from.impostor = !slices.ContainsFunc(e.needs, func(o *need) bool { return o.source == from && e.verdicts[o.Check].Outcome == probe.Allowed })
		}
	}
	for from, checks := range wide {
		e.askChecks(ctx, slices.Collect(maps.Keys(checks)))
		if from.impostor = !e.holdsMost(checks); from.impostor {
			from.doubt += ", and lacks most of that profile's cluster-wide rights"
		} else {
			from.doubt = ""
		}
	}
}

// holdsMost does not count an account that holds nothing beyond the role view. Many do, and
// view is most of a profile that only reads, whose remainder can be every Secret.
func (e *exam) holdsMost(checks map[probe.Check]bool) bool {
	var held, lacked []probe.Check
	for check := range checks {
		if e.verdicts[check].Outcome == probe.Allowed {
			held = append(held, check)
		} else {
			lacked = append(lacked, check)
		}
	}
	if len(held) <= len(lacked) || remedy.Risk(lacked) == "" {
		return len(held) > len(lacked)
	}
	builtIns, err := cluster.BuiltIns()
	if err != nil {
		return false
	}
	view := rbac.NewIndex(builtIns.ClusterRoles, nil).Role(rbac.Ref{Name: "view"})
	return slices.ContainsFunc(held, func(check probe.Check) bool { return !check.AllowedByAny(view.Rules) })
}

// request returns how to write a fix for needs from the source. A nil source is beyond doubt.
func (e *exam) request(from *source) remedy.Request {
	request := remedy.Request{Account: e.account, Format: e.FixFormat}
	switch {
	case e.AllowRisky || from == nil || from.doubt == "":
	case e.account.Name == cluster.DefaultAccount && len(e.csvs) == 0:
		request.Doubt, request.HoldAll = defaultDoubt+vouchAdvice, true
	default:
		request.Doubt, request.HoldAll = from.doubt+vouchAdvice, from.impostor
	}
	return request
}

// podSource returns the source for a workload's own pod, whose spec its owner wrote.
func (e *exam) podSource() *source {
	from := &source{doubt: "Whoever owns the namespace wrote this pod"}
	for _, n := range e.needs {
		if n.source.profile != nil && n.source.doubt == "" {
			return n.source
		}
		from.impostor = from.impostor || n.source.impostor
	}
	return from
}
