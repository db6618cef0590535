package diagnose

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// trial is a dry run of something that the operator does.
type trial struct {
	what     string
	template need
	write    probe.Write
	// ifAbsent is tried if the object of write turns out not to exist.
	ifAbsent *probe.Write
	// rules are those of a role in write, and namespace is where they must be held.
	rules     []rbacv1.PolicyRule
	namespace string
	// costs holds the needs that a distribution adds for it.
	costs []*need
	// blind means that the object could not be read, so the write may change nothing.
	blind bool
	// skipped says why it was not sent, or not judged.
	skipped string

	err error
}

func (e *exam) dryRuns() bool {
	return e.prober != nil && e.prober.Fallback() == nil && !e.SkipDryRun
}

// trialOf returns the one trial of an object, which matters as much as its most severe operation.
func (e *exam) trialOf(what, namespace string, template need) *trial {
	for _, t := range e.trials {
		if t.what == what && t.namespace == namespace {
			if template.Severity.Compare(t.template.Severity) > 0 {
				t.template = template
			}
			return t
		}
	}
	t := &trial{what: what, namespace: namespace, template: template}
	e.trials = append(e.trials, t)
	return t
}

func create(apiVersion, kind, namespace string, object runtime.Object) probe.Write {
	object.GetObjectKind().SetGroupVersionKind(schema.FromAPIVersionAndKind(apiVersion, kind))
	path := cluster.Path(apiVersion, strings.ToLower(kind)+"s", rbac.Ref{Namespace: namespace})
	return probe.Write{Method: http.MethodPost, Path: path, Body: encode(object)}
}

// encode cannot fail: it gets Kubernetes' own types alone.
func encode[T any](object T) []byte {
	data, _ := json.Marshal(object)
	return data
}

func (e *exam) try(ctx context.Context, t *trial) {
	if t.skipped != "" {
		return
	}
	if _, t.err = e.prober.DryRun(ctx, t.write); apierrors.IsNotFound(t.err) && t.ifAbsent != nil {
		_, t.err = e.prober.DryRun(ctx, *t.ifAbsent)
	}
}

// weighTrials turns the recognised refusals into evidence or findings, and skips the rest.
func (e *exam) weighTrials(ctx context.Context) {
	var reasons []string
	skipped := map[string][]string{}
	for _, t := range e.trials {
		switch {
		case t.skipped != "":
		case t.err == nil || apierrors.IsAlreadyExists(t.err):
			e.weighPass(t)
		default:
			t.skipped = e.weighRefusal(ctx, t)
		}
		if t.skipped != "" {
			reasons, skipped[t.skipped] = appendNew(reasons, t.skipped), appendNew(skipped[t.skipped], t.what)
		}
	}
	for _, why := range reasons {
		e.skip("the dry run of "+strings.Join(skipped[why], ", "), why)
	}
}

// weighPass learns from a pass that an unreadable namespace already has the labels.
func (e *exam) weighPass(t *trial) {
	for _, n := range t.costs {
		if t.blind && len(e.Distributions) == 0 {
			n.Severity = atMost(n.Severity, report.Warning)
			n.evidence = []string{"dry run: the write passes today, so the namespace has the value already"}
		}
	}
}

// weighRefusal returns why the trial is skipped, or "" if it told something.
func (e *exam) weighRefusal(ctx context.Context, t *trial) string {
	refusal, recognised := refusalIn(t.err)
	evidence := "dry run: " + t.err.Error()
	switch {
	case !recognised || refusal.Kind == denial.NotPermission && refusal.Topic != denial.WebhookDown:
		return e.whySkipped(t.err)
	case refusal.Kind == denial.Policy && refusal.Verb != "":
		// An authorizer's denial: the access check gives the same finding.
		refusal.Checks = []probe.Check{{Verb: refusal.Verb, Group: *refusal.Group, Resource: refusal.Resource, Name: refusal.Name, Namespace: refusal.Namespace}}
	case refusal.Kind == denial.Escalation:
		for i := range refusal.Checks {
			if refusal.Checks[i].Path == "" {
				refusal.Checks[i].Namespace = t.namespace
			}
		}
	}
	if !e.confirm(ctx, t, &refusal, evidence) {
		f := e.describe(&refusal, "its write of "+t.what)
		f.Severity, f.Impact, f.Evidence = t.template.Severity, []string{t.template.breaks}, []string{evidence}
		e.add(f)
	}
	return ""
}

// confirm makes the refusal evidence on the denied needs that it is about, and adds those if
// the profile lacks them. It returns false if no missing right explains the refusal.
func (e *exam) confirm(ctx context.Context, t *trial, refusal *denial.Denial, evidence string) bool {
	attach := func(needs []*need, about func(*need) bool) (found bool) {
		for _, n := range needs {
			if about(n) && e.verdicts[n.Check].Outcome != probe.Allowed {
				if e.verdicts[n.Check].Outcome == probe.Unknown {
					e.verdicts[n.Check] = probe.Verdict{Outcome: probe.Denied}
				}
				n.Unless, n.evidence, found = nil, append(slices.Clone(n.evidence), evidence), true
			}
		}
		return found
	}
	// Before 2.11 Rancher words both of its refusals alike.
	if isRancher(refusal) && attach(t.costs, func(*need) bool { return true }) {
		return true
	}
	missing := map[probe.Check]bool{}
	for _, check := range refusal.Checks {
		missing[check] = true
	}
	covers := func(n *need) bool {
		return missing[n.Check] || refusal.Kind != denial.Escalation && len(refusal.Checks) > 0 && widens(n.Check, refusal.Checks[0])
	}
	if attach(e.needs, covers) {
		return true
	}
	first := len(e.needs)
	for _, check := range refusal.Checks {
		n := t.template
		n.Check, n.Code = check, codeOf(refusal)
		e.needs = append(e.needs, &n)
	}
	e.ask(ctx, e.needs[first:])
	if refusal.Kind == denial.Escalation {
		// The server counts RBAC alone as held, though another authorizer may allow the check.
		for _, check := range refusal.Checks {
			e.verdicts[check] = probe.Verdict{Outcome: probe.Denied}
		}
	}
	return attach(e.needs[first:], covers)
}

// widens reports whether a is b for every name or namespace.
func widens(a, b probe.Check) bool {
	a.Name, a.Namespace = cmp.Or(a.Name, b.Name), cmp.Or(a.Namespace, b.Namespace)
	return a == b
}

func isRancher(refusal *denial.Denial) bool {
	return refusal.Topic == denial.UpdatePSA || refusal.Topic == denial.ManageNamespaces
}

// refusalIn returns the outermost refusal in a server's answer. A webhook's own message may quote another.
func refusalIn(err error) (denial.Denial, bool) {
	var status apierrors.APIStatus
	if !errors.As(err, &status) {
		return denial.Denial{}, false
	}
	refusals := denial.Parse(err.Error())
	if len(refusals) == 0 || refusals[0].Kind == denial.Authentication {
		return denial.Denial{}, false
	}
	return refusals[0], true
}

// whySkipped explains a dry run that told nothing. One that got no answer is an unknown check.
func (e *exam) whySkipped(err error) string {
	var status apierrors.APIStatus
	switch {
	case !errors.As(err, &status) || status.Status().Code >= http.StatusInternalServerError || apierrors.IsTooManyRequests(err) || apierrors.IsUnauthorized(err):
		e.subject.Checks++
		e.unknown++
	case apierrors.IsNotFound(err) || strings.Contains(err.Error(), "error looking up service account"):
		return "it needs a role, namespace or account that does not exist yet"
	}
	return err.Error()
}
