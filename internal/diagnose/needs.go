package diagnose

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// need is a check that must pass, with all that a finding says if it does not.
// Later stages know nothing of profiles or distributions.
type need struct {
	distro.Need
	source    *source
	breaks    string
	permanent string
	evidence  []string
	// diagnosed means that Code is the cause already, so the RBAC objects have nothing to add.
	diagnosed bool
	// csvPermission marks a need from the permissions of a CSV, whose scope OLM decides.
	csvPermission bool
	// builtIn is a role that Kubernetes ships for just this need.
	builtIn *rbac.Role
	// ownership is set on a need that counts only where owner references are enforced.
	ownership *catalog.Ownership
	// logged is the denial that the need comes from, if it comes from a log.
	logged *denial.Denial
}

func (e *exam) recognise() error {
	if e.logOnly {
		return nil
	}
	templates := make([]*corev1.PodTemplateSpec, len(e.workloads))
	for i := range e.workloads {
		templates[i] = &e.workloads[i].Template
	}
	var err error
	if e.Profile == "" {
		e.recognitions, err = e.Catalog.Recognise(e.account, templates)
	} else {
		e.recognitions = make([]catalog.Recognition, 1)
		e.recognitions[0], err = e.Catalog.Assume(e.Profile, e.account, templates)
	}
	if err != nil {
		return err
	}
	for i := range e.recognitions {
		r := &e.recognitions[i]
		for _, csv := range e.csvs {
			// OLM holds back the Deployment of a CSV whose rights are missing.
			if version, named := strings.CutPrefix(csv.Name, r.Profile.Name+".v"); named && r.Version == "" && len(r.Templates) == 0 {
				r.Version = version
			}
		}
		e.subject.Profiles = append(e.subject.Profiles, report.Profile{Name: r.Profile.Name, Version: r.Version})
	}
	return nil
}

func (e *exam) collectNeeds(ctx context.Context) error {
	e.addLogged()
	if e.view != nil && (!e.logOnly || slices.ContainsFunc(e.logged, aboutPod)) {
		e.addWorkloadPods()
	}
	if e.logOnly {
		return nil
	}
	for i := range e.recognitions {
		e.addProfile(ctx, &e.recognitions[i])
	}
	for i := range e.csvs {
		doubt := "Whoever owns the namespace can write its ClusterServiceVersion"
		e.addCSV(&e.csvs[i], e.csvs[i].Targets, &source{doubt: doubt, csv: true}, e.view.Stored)
	}
	if err := e.addDeclared(ctx); err != nil {
		return err
	}
	e.preferCSV()
	if len(e.recognitions) == 0 && len(e.subject.Sources) == 0 {
		e.skip("what the account needs", "no profile or ClusterServiceVersion is for it, so only general checks ran; pass --needs or --profile")
		e.incomplete = true
	}
	return nil
}

// preferCSV drops the plain rules of a profile that may be for another version, where a CSV lists this one's.
func (e *exam) preferCSV() {
	if !slices.ContainsFunc(e.needs, func(n *need) bool { return n.source.csv }) {
		return
	}
	for _, r := range e.recognitions {
		if e.Profile == "" && (r.Version == "" || r.Unchecked()) {
			e.needs = slices.DeleteFunc(e.needs, func(n *need) bool { return n.source.profile == r.Profile && n.Code == "" })
		}
	}
}

// require adds a need like the template for each check.
func (e *exam) require(template need, checks ...probe.Check) {
	for _, check := range checks {
		n := template
		n.Check, _ = e.env.scoped(check)
		// Admission also takes a grant on every signer of the domain.
		if domain, _, named := strings.Cut(check.Name, "/"); named && check.Group == "certificates.k8s.io" && check.Resource == "signers" {
			n.Unless = []probe.Check{n.Check}
			n.Unless[0].Name = domain + "/*"
		}
		e.needs = append(e.needs, &n)
	}
}

func (e *exam) addProfile(ctx context.Context, r *catalog.Recognition) {
	profile := r.Profile
	from := &source{profile: profile}
	if e.Profile == "" {
		from.doubt = "The account only claims to be " + profile.Name + ", by its name or image"
	}
	switch checked := profile.Upstream; {
	case r.Unchecked():
		e.skip("version "+r.Version+" of "+profile.Name, "the profile holds for "+checked.Versions+", so what differs is a warning at most")
	case r.Version == "" && len(checked.Checked) > 0:
		e.skip("the version of "+profile.Name, "no image tag shows it, so "+checked.Checked[len(checked.Checked)-1]+" is assumed; --profile NAME@VERSION sets it")
	}
	operations := r.Operations(catalog.Install{
		Account: e.account, Serves: e.env.serves, ClusterWide: func() bool { return e.installedClusterWide(ctx) },
		Granted: func(granted catalog.Granted) []string {
			if granted.Namespaces {
				return e.grantedNamespaces(ctx, granted)
			}
			return e.grantedNames(ctx, granted)
		},
	})
	for i := range operations {
		op := &operations[i]
		template := need{source: from, breaks: op.Breaks, permanent: op.Permanent}
		if template.Severity = op.Severity; op.Feature != "" && op.Severity != report.Error {
			template.breaks += " (Feature: " + op.Feature + ")"
		}
		for _, rule := range op.Rules {
			e.require(template, rbac.Checks([]rbacv1.PolicyRule{rule.PolicyRule}, rule.Namespace)...)
		}
		e.addActions(ctx, op, template, operations)
	}
}
