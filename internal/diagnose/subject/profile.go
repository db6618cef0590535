package subject

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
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
func (p *Profile) MayBeOtherVersion() bool { return p.Version == "" || p.recognition.Unchecked() }

// Recognise returns the profiles of a subject that has its workloads and CSVs. Their Operations are not filled in.
func Recognise(request Request, s *Subject) ([]Profile, error) {
	env, workloads, csvs := s.Env, s.Workloads, s.CSVs
	templates := make([]*corev1.PodTemplateSpec, len(workloads))
	for i := range workloads {
		templates[i] = &workloads[i].Template
	}
	var recognitions []catalog.Recognition
	var err error
	switch {
	case request.Catalog == nil:
	case request.Profile == "":
		recognitions, err = request.Catalog.Recognise(request.Account, templates)
	default:
		recognitions = make([]catalog.Recognition, 1)
		recognitions[0], err = request.Catalog.Assume(request.Profile, request.Account, templates)
	}
	if err != nil {
		return nil, err
	}
	var profiles []Profile
	for _, r := range recognitions {
		// OLM holds back the Deployment of a CSV whose rights are missing, so only the CSV's name has the version.
		for i := range csvs {
			if version, named := strings.CutPrefix(csvs[i].Name, r.Profile.Name+".v"); named && r.Version == "" && len(r.Templates) == 0 {
				r.Version = version
			}
		}
		profiles = append(profiles, Profile{
			Profile: r.Profile, Version: r.Version, Chosen: request.Profile != "",
			recognition: r, install: catalog.Install{Account: request.Account, Serves: env.Serves},
		})
	}
	return profiles, nil
}

// versionGaps says when the profile may not describe this version of the operator.
func (p *Profile) versionGaps() []gap.Gap {
	switch checked := p.Upstream.Checked; {
	case p.recognition.Unchecked():
		return []gap.Gap{gap.NotKnown("version "+p.Version+" of "+p.Name,
			"the profile holds for "+p.Upstream.Versions+", so a right that may have changed since is a warning at most")}
	case p.Version == "" && len(checked) > 0:
		return []gap.Gap{gap.NotKnown("the version of "+p.Name,
			"no image tag shows it, so "+checked[len(checked)-1]+" is assumed; --profile NAME@VERSION sets it")}
	}
	return nil
}

// NamespacesUsedBy returns the namespaces that the operators among the workloads may label or run pods in.
func NamespacesUsedBy(workloads []cluster.Workload, known *catalog.Catalog, env *Environment) ([]string, error) {
	var all []Profile
	for i := range workloads {
		account := workloads[i].Account()
		profiles, err := Recognise(Request{Account: account, Catalog: known}, &Subject{Env: env, Workloads: workloads[i : i+1]})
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
