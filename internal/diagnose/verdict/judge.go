package verdict

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Reviewer answers access checks for one identity, in the order asked.
type Reviewer interface {
	Review(ctx context.Context, checks []probe.Check) []probe.Verdict
}

// DryRunner tries writes as one identity, and returns the object that the server would store.
type DryRunner interface {
	DryRun(ctx context.Context, write probe.Write) ([]byte, error)
	DryRunPod(ctx context.Context, pod corev1.Pod) (*corev1.Pod, error)
}

// Cluster answers the questions that are not asked as the subject.
type Cluster interface {
	// ReviewerFor answers for another identity.
	ReviewerFor(ctx context.Context, identity probe.Identity) (Reviewer, error)
	// DryRunnerFor tries writes as another account, and Caller as the user.
	DryRunnerFor(ctx context.Context, account probe.Account) (DryRunner, error)
	Caller() DryRunner
	// Policies returns the SCCs or the PodSecurityPolicies.
	Policies(ctx context.Context, kind podfit.Kind) ([]podfit.Policy, error)
	// AdmittingSCC asks OpenShift's review API, and gives "" if no SCC would admit the pod.
	AdmittingSCC(ctx context.Context, namespace string, pod corev1.PodTemplateSpec) (string, error)
}

// Judge is all the ways to ask about one subject.
type Judge struct {
	Method   probe.Method
	Reviewer Reviewer
	// ByObjects answers from the RBAC objects alone. It is nil unless the Reviewer is a server that gives its grounds.
	ByObjects Reviewer
	// DryRunner is nil where no dry run can be sent. Gaps then says why, unless that holds for the whole run.
	DryRunner DryRunner
	Cluster   Cluster
	// Parser returns the reader of refusals, which only a failed dry run needs.
	Parser func() *denial.Parser
	// Unverified means that the Reviewer only repeats what a log says.
	Unverified bool
	Gaps       []gap.Gap
}

// Judges makes the judge for each subject of one view.
type Judges struct {
	View   *cluster.View
	Reader *subject.Reader
	Parser func() *denial.Parser
	// SkipDryRuns limits a live judge to reviews.
	SkipDryRuns bool
	// Batched has a live judge use rules reviews, which save requests when there are many subjects.
	Batched bool
	// WithGrounds has a live judge say what allows a check.
	WithGrounds bool
}

// For returns the judge of a subject. It asks a server, files or a bare log, whichever the view has.
func (j Judges) For(ctx context.Context, s *subject.Subject) (Judge, error) {
	if s.IsCaller {
		return j.live(j.View.Client.Self(), s.Identity), nil
	}
	return j.ofOther(ctx, s.Identity)
}

func (j Judges) ofOther(ctx context.Context, identity probe.Identity) (Judge, error) {
	prober, err := j.View.Prober(ctx, identity)
	switch {
	case err != nil:
		return Judge{}, err
	case j.View.IsNone():
		return Judge{Method: probe.Offline, Reviewer: logReviewer{}, Cluster: j, Unverified: true}, nil
	case prober == nil:
		return Judge{Method: probe.Offline, Reviewer: fileReviewer{j.View, j.Reader, identity}, Cluster: j}, nil
	}
	return j.live(prober, identity), nil
}

func (j Judges) live(prober *probe.Prober, identity probe.Identity) Judge {
	judge := Judge{Method: prober.Method(), Reviewer: prober, Cluster: j, Parser: j.Parser}
	if j.Batched {
		judge.Reviewer = batchReviewer{prober}
	}
	if j.WithGrounds {
		judge.Reviewer, judge.ByObjects = prober.WithGrounds(), fileReviewer{j.View, j.Reader, identity}
	}
	const dropped = "dry runs, and impersonation (SubjectAccessReviews were used)"
	switch why := prober.Fallback(); {
	case why != nil && j.SkipDryRuns:
		judge.Gaps = []gap.Gap{gap.Note(dropped, reasonForAny(why))}
	case why != nil:
		judge.Gaps = []gap.Gap{{What: dropped, Why: reasonForAny(why), Kind: gap.KindOf(impersonationError(why))}}
	case !j.SkipDryRuns:
		judge.DryRunner = prober
	}
	return judge
}

// reasonForAny leaves the account's name out of a refusal to impersonate it, so that a scan says it once for all accounts.
func reasonForAny(err error) string {
	if check, found := denial.RefusedCheck(err.Error()); found && check.Verb == "impersonate" && check.Resource == "serviceaccounts" {
		return "you may not impersonate the account"
	}
	return gap.Reason(err)
}

// impersonationError tells a caller who cannot impersonate from a request that failed.
func impersonationError(err error) error {
	if probe.ImpersonationIsBarred(err) {
		return gap.Error{Kind: report.NotPermitted, Why: gap.Reason(err)}
	}
	return err
}

// Limits says what no judge of this view looks at. The user chose that, so the report stays complete.
func (j Judges) Limits() []gap.Gap {
	switch {
	case j.View.IsNone():
	case j.View.Client == nil:
		return []gap.Gap{gap.Note("admission (webhooks, policies, quotas, the cluster's Pod Security defaults) and authorizers other than RBAC", "the diagnosis is offline, from files")}
	case j.SkipDryRuns:
		return []gap.Gap{gap.Note("dry runs, and so admission webhooks and policies", "--skip-dry-run")}
	}
	return nil
}

// ReviewerFor implements Cluster.
func (j Judges) ReviewerFor(ctx context.Context, identity probe.Identity) (Reviewer, error) {
	judge, err := j.ofOther(ctx, identity)
	return judge.Reviewer, err
}

// DryRunnerFor implements Cluster.
func (j Judges) DryRunnerFor(ctx context.Context, account probe.Account) (DryRunner, error) {
	prober, err := j.View.Prober(ctx, account.Identity())
	if err == nil {
		err = prober.Fallback()
	}
	if err != nil {
		return nil, impersonationError(err)
	}
	return prober, nil
}

// Caller implements Cluster.
func (j Judges) Caller() DryRunner { return j.View.Client }

// Policies implements Cluster.
func (j Judges) Policies(ctx context.Context, kind podfit.Kind) ([]podfit.Policy, error) {
	env, err := j.Reader.Environment()
	if err != nil {
		return nil, err
	}
	return j.View.Policies(ctx, env.APIs, kind)
}

// AdmittingSCC implements Cluster.
func (j Judges) AdmittingSCC(ctx context.Context, namespace string, pod corev1.PodTemplateSpec) (string, error) {
	if j.View.Client == nil {
		return "", gap.ErrOutOfScope
	}
	return j.View.Client.AdmittingSCC(ctx, namespace, pod)
}
