package subject

import (
	"context"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Profile is a profile of the catalog as it applies to one account.
type Profile struct {
	*catalog.Profile
	// Version is the operator's, or empty if nothing shows it.
	Version string
	// Chosen means that the user named the profile. Otherwise the account only claims it, by its name or image.
	Chosen bool
	// Operations is what the operator does in this install, with every setting filled in.
	Operations []catalog.AppliedOperation

	recognition catalog.Recognition
	install     catalog.Install
}

// DefaultOperations returns what the operator does with default arguments.
func (p *Profile) DefaultOperations() []catalog.AppliedOperation {
	return p.recognition.DefaultOperations(p.install)
}

// MayBeOtherVersion reports whether the operator's version is unknown, or is not one that the profile holds for.
func (p *Profile) MayBeOtherVersion() bool {
	standing, _ := p.recognition.Standing()
	return p.Version == "" || standing != catalog.Covered
}

// Predates reports whether the role's labels show it to be from before that release of the operator.
func (p *Profile) Predates(role *rbac.Role, release string) bool {
	return p.recognition.Predates(role.Release, release)
}

// IsUncheckedRole reports whether the role came with this release of the operator, and that is newer than any checked.
func (p *Profile) IsUncheckedRole(role *rbac.Role) bool {
	return p.recognition.IsUncheckedRole(role.Release)
}

// CluesTo returns what the workloads show of which operator an account is. Both lists are of its namespace.
func CluesTo(account probe.Account, own, neighbours []cluster.Workload) catalog.Clues {
	clues := catalog.Clues{Account: account}
	for i := range own {
		clues.Templates, clues.Releases = append(clues.Templates, &own[i].Template), append(clues.Releases, own[i].Release)
	}
	for i := range neighbours {
		if !neighbours[i].Finished {
			clues.Neighbours = append(clues.Neighbours, &neighbours[i].Template)
		}
	}
	return clues
}

// Recognise returns the profiles of a subject that has its workloads and CSVs. Their Operations are not filled in.
func Recognise(request Request, s *Subject) ([]Profile, error) {
	env, csvs, clues := s.Env, s.CSVs, CluesTo(s.Account, s.Workloads, s.Neighbours)
	var recognitions []catalog.Recognition
	var err error
	switch {
	case request.Catalog == nil:
	case request.Profile == "":
		recognitions, err = request.Catalog.Recognise(clues)
	default:
		recognitions = make([]catalog.Recognition, 1)
		recognitions[0], err = request.Catalog.Assume(request.Profile, clues)
	}
	if err != nil || request.Catalog == nil {
		return nil, err
	}
	sidecars, err := request.Catalog.Sidecars(clues, recognitions)
	if err != nil {
		return nil, err
	}
	var profiles []Profile
	for position, r := range slices.Concat(recognitions, sidecars) {
		// OLM holds back the Deployment of a CSV whose rights are missing, so only the CSV's name has the version.
		for i := range csvs {
			if version, named := strings.CutPrefix(csvs[i].Name, r.Profile.Name+".v"); named && r.Version == "" && len(r.Templates) == 0 {
				r.Version = version
			}
		}
		profiles = append(profiles, Profile{
			Profile: r.Profile, Version: r.Version, Chosen: request.Profile != "" && position == 0,
			recognition: r, install: catalog.Install{Account: s.Account, Serves: env.Serves},
		})
	}
	return profiles, nil
}

// withoutIdle leaves out the profiles of programs that often run without the API, unless something shows that this
// one uses it: the account's name, or a rule of its own for a resource that the profile lists.
func (r *Reader) withoutIdle(ctx context.Context, profiles []Profile, account probe.Account) ([]Profile, []gap.Gap) {
	inDoubt := func(p Profile) bool { return p.Match.MayNotUseAPI && !p.Chosen && !p.Suits(account) }
	if !slices.ContainsFunc(profiles, inDoubt) {
		return profiles, nil
	}
	index, err := r.bindings()
	held := map[string]bool{}
	for _, grant := range r.withRoles(ctx, grantsOf(index.DirectBindings(account))) {
		if err = gap.Worst(err, unlessNotFound(grant.Role.Err)); !grant.Binding.Role().BuiltIn() {
			for _, check := range grant.Checks() {
				held[check.RuleResource()] = true
			}
		}
	}
	return slices.DeleteFunc(profiles, func(p Profile) bool {
		return inDoubt(p) && !slices.ContainsFunc(p.RulesOf(p.Version), func(rule catalog.Rule) bool {
			return slices.ContainsFunc(rule.Resources, func(resource string) bool { return held[resource] })
		})
	}), gap.Of("whether the account's program uses the API", unlessNotKnown(err))
}

// versionGaps says when the profile may not describe this version of the operator.
func (p *Profile) versionGaps() []gap.Gap {
	what, checked := "version "+p.Version+" of "+p.Name, p.Upstream.Checked
	switch standing, assumed := p.recognition.Standing(); standing {
	case catalog.UnknownVersion:
		return []gap.Gap{gap.NotKnown("the version of "+p.Name,
			"no image tag shows it, so "+assumed+" is assumed, and only what every checked release needs is an error; --profile NAME@VERSION sets it")}
	case catalog.Older:
		return []gap.Gap{gap.NotKnown(what, "it is older than the oldest checked release, "+checked[0]+", so what that one needs is a warning at most")}
	case catalog.Newer:
		return []gap.Gap{gap.NotKnown(what, "it is newer than the newest checked release, "+checked[len(checked)-1]+", so rights that it has added are not known")}
	case catalog.OutOfRange:
		return []gap.Gap{gap.NotKnown(what, "the profile holds for "+p.Upstream.Versions+", so a right that may have changed since is a warning at most")}
	case catalog.Covered:
	}
	return nil
}

// NamespacesUsedBy returns the namespaces that the operators among the workloads may label or run pods in.
func NamespacesUsedBy(workloads []cluster.Workload, known *catalog.Catalog, env *Environment) ([]string, error) {
	var all []Profile
	for i := range workloads {
		account := workloads[i].Account()
		profiles, err := Recognise(Request{Catalog: known}, &Subject{Account: account, Env: env, Workloads: workloads[i : i+1]})
		if err != nil {
			return nil, err
		}
		for _, p := range profiles {
			p.Operations = p.recognition.Operations(catalog.Install{
				Account: account, Serves: env.Serves, Granted: func(catalog.Granted) []string { return nil }, ClusterWide: func() bool { return true },
			})
			all = append(all, p)
		}
	}
	return namespacesUsed(all), nil
}

func namespacesUsed(profiles []Profile) []string {
	var names []string
	for _, p := range profiles {
		for i := range p.Operations {
			op := &p.Operations[i]
			if op.WritesNamespace != nil {
				names = distinct.Append(names, op.WritesNamespace.Name)
			}
			for j := range op.RunsPods {
				names = distinct.Append(names, op.RunsPods[j].Namespace)
			}
		}
	}
	return names
}

func rolesBound(profiles []Profile) []rbac.Ref {
	var refs []rbac.Ref
	for _, p := range profiles {
		for i := range p.Operations {
			for _, role := range p.Operations[i].BindsRoles {
				refs = distinct.Append(refs, role.Ref())
			}
		}
	}
	return refs
}

func looksUpRoles(profiles []Profile) bool {
	return slices.ContainsFunc(profiles, func(p Profile) bool {
		return slices.ContainsFunc(p.Operations, func(op catalog.AppliedOperation) bool { return op.RequiresObject != nil })
	})
}
