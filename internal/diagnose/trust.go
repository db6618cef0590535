package diagnose

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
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
		held := 0
		for check := range checks {
			if e.verdicts[check].Outcome == probe.Allowed {
				held++
			}
		}
		if from.impostor = 2*held <= len(checks); from.impostor {
			from.doubt += ", and lacks most of that profile's cluster-wide rights"
		} else {
			from.doubt = ""
		}
	}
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
