package finding

import (
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// standing says how far the needs of one origin can be trusted. Names, images, CSVs and logs are claims by
// whoever owns the namespace, so a grant for one is held back until someone vouches for it.
type standing struct {
	// doubt says why it is only a claim, and is empty once vouched for.
	doubt string
	// impostor means that the account lacks most of the rights of the profile that it claims.
	impostor bool
}

const (
	vouchAdvice  = ". Review the grant, then pass --allow-risky to vouch for it"
	logDoubt     = "Anyone who can write to the log can have put this denial there"
	defaultDoubt = "Every pod that names no account runs as default, so either the pod lacks serviceAccountName, or default is meant, as in old OLM bundles"
)

// trust holds the standing of the subject's profiles.
type trust map[*subject.Profile]standing

// judgeTrust vouches for a profile if the account already holds most of its cluster-wide rights,
// which only an administrator can have given it.
func judgeTrust(s *subject.Subject, results verdict.Results, index *rbac.Index, options Options) trust {
	if !results.Failed() {
		return nil
	}
	t := trust{}
	for i := range s.Profiles {
		profile := &s.Profiles[i]
		var held, lacked []probe.Check
		holdsAny := false
		for _, n := range results.Needs {
			if n.Origin.Profile != profile {
				continue
			}
			check, allowed := n.Check, n.Verdict.Outcome == probe.Allowed
			if holdsAny = holdsAny || allowed; check.Group == "" && check.Resource == "namespaces" && check.Namespace != "" {
				check.Namespace = "" // A tenant's own Role could grant it with the namespace.
				allowed = index.Grants(index.EffectiveBindings(s.Identity), check)
			}
			switch everyoneHas := check.Path != "" || strings.HasPrefix(check.Resource, "selfsubject"); {
			case check.Namespace != "" || everyoneHas || n.Severity == report.Info || n.Distribution != "":
			case allowed:
				held = distinct.Append(held, check)
			default:
				lacked = distinct.Append(lacked, check)
			}
		}
		doubt := "The account only claims to be " + profile.Name + ", by its name or image"
		view := options.BuiltIns().Role(rbac.Ref{Name: "view"})
		beyondView := slices.ContainsFunc(held, func(check probe.Check) bool { return !check.AllowedByAny(view.Rules) })
		switch {
		case profile.Chosen:
		case len(held)+len(lacked) == 0:
			t[profile] = standing{doubt: doubt, impostor: !holdsAny}
		case len(held) <= len(lacked) || remedy.Risk(lacked) != "" && !beyondView:
			t[profile] = standing{doubt: doubt + ", and lacks most of that profile's cluster-wide rights", impostor: true}
		}
	}
	return t
}

func (t trust) ofOrigin(origin need.Origin) standing {
	switch {
	case origin.Vouched:
		return standing{}
	case origin.Kind == need.CSVOrigin:
		return standing{doubt: "Whoever owns the namespace can write its ClusterServiceVersion"}
	case origin.Kind == need.LogOrigin:
		return standing{doubt: logDoubt}
	}
	return t[origin.Profile]
}

// of is beyond doubt if one of the check's needs is.
func (t trust) of(d cause.Denied) standing {
	if slices.ContainsFunc(d.Needs, func(n *verdict.Need) bool { return t.ofOrigin(n.Origin).doubt == "" }) {
		return standing{}
	}
	return t.ofOrigin(d.Lead.Origin)
}

// least returns the standing that is least to be trusted.
func (t trust) least(denied []rated) standing {
	var least standing
	for _, d := range mostSevereFirst(denied) {
		if other := t.of(d.Denied); least.doubt == "" || other.impostor {
			least = other
		}
	}
	return least
}

// ofPod is the standing of a pod's spec, which its owner wrote unless it comes from a profile.
func (w writer) ofPod(pod *verdict.Pod) standing {
	if pod.IsSketch() {
		return w.trust.ofOrigin(pod.Origin)
	}
	own := standing{doubt: "Whoever owns the namespace wrote this pod"}
	for i := range w.subject.Profiles {
		profile := w.trust[&w.subject.Profiles[i]]
		if profile.doubt == "" {
			return profile
		}
		own.impostor = own.impostor || profile.impostor
	}
	return own
}

// request returns how to write a fix for needs of that standing.
func (w writer) request(from standing) remedy.Request {
	request := remedy.Request{Account: w.subject.Account, Format: w.Format}
	switch {
	case w.AllowRisky || from.doubt == "":
	case w.subject.IsUnclaimedDefault():
		request.Doubt, request.HoldAll = defaultDoubt+vouchAdvice, true
	default:
		request.Doubt, request.HoldAll = from.doubt+vouchAdvice, from.impostor
	}
	return request
}
