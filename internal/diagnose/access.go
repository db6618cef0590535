package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/access"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/finding"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/question"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// WhoCan lists the subjects that RBAC lets do what is asked in a namespace, or cluster-wide for "".
func (d *Doctor) WhoCan(ctx context.Context, asked question.Asked, namespace string) (*access.WhoCan, error) {
	questions, err := d.resolve(ctx, asked, namespace)
	if err != nil {
		return nil, err
	}
	env, err := d.reader.Environment()
	if err != nil {
		return nil, err
	}
	plan, err := need.FromQuestions(questions)(&subject.Subject{Env: env})
	if err != nil {
		return nil, err
	}
	result := &access.WhoCan{Header: header("WhoCan", env)}
	var scopes []string
	// Admission also takes a grant on every signer of a domain.
	var bySigners []probe.Check
	for i := range plan.Needs {
		if n := &plan.Needs[i]; n.Severity == report.Error {
			result.Checks, scopes = distinct.Append(result.Checks, n.Check), distinct.Append(scopes, n.Check.Namespace)
			bySigners = distinct.Append(bySigners, append(slices.Clone(n.Unless), n.Check)[0])
		}
	}
	index, readErr := d.reader.IndexOf(ctx, scopes)
	if d.view.Client != nil && readErr != nil && len(index.Roles()) == 0 {
		return nil, fmt.Errorf("cannot read the roles and bindings: %s; ask about yourself with can me, which needs no right", gap.Reason(readErr))
	}

	result.Question, result.Subjects = question.Title(questions), access.Permit(index, result.Checks, bySigners)
	result.Skipped = finding.Skipped(slices.Concat(plan.Gaps, unreadRBAC(readErr), d.beyondRBAC(env), subject.CloudGaps(env)))
	if len(plan.Needs) == 1 {
		result.Skipped = append(result.Skipped, access.OthersByName(index, result.Checks[0], result.Subjects)...)
	}
	for i := range plan.Needs {
		// A subresource is what a task is about. The rest only lets kubectl find its way there.
		if check := plan.Needs[i].Check; check.Subresource != "" && len(plan.Needs) > 1 {
			result.Skipped = distinct.Append(result.Skipped, access.OthersWith(index, check, result.Subjects)...)
		}
	}
	return result, ctx.Err()
}

// Rights lists what someone holds: everywhere, or with a namespace what applies there.
func (d *Doctor) Rights(ctx context.Context, who subject.Who, namespace string) (*access.Rights, error) {
	d.reader.PrefetchBindings()
	s, err := d.reader.Read(ctx, subject.Request{Who: who, Catalog: d.options.Catalog, Profile: d.options.Profile, NoProbes: true})
	if err != nil {
		return nil, err
	}
	if s.Missing {
		return nil, errors.New(finding.MissingAccount(s, "", d.writing).Findings[0].Message + " (a person is user/NAME)")
	}
	rights, gaps, err := d.heldBy(ctx, s, namespace)
	if err != nil {
		return nil, err
	}
	result := &access.Rights{Header: header("Rights", s.Env), Subject: finding.Describe(s, "")}
	if s.HasOwnProfile() {
		plan, err := need.Collect(s, need.FromProfiles)
		if err != nil {
			return nil, err
		}
		var needs []probe.Check
		for i := range plan.Needs {
			needs = append(append(needs, plan.Needs[i].Check), plan.Needs[i].Unless...)
		}
		rights = access.WithNeeds(rights, needs)
		gaps = slices.Concat(gaps, s.Gaps, s.NeedGaps, []gap.Gap{gap.Note("what features that are off, or your own resources, need",
			"the profile knows what this release does with these flags: try a narrower role before you rely on it")})
	} else {
		result.Subject.Profiles = []report.Profile{}
	}
	result.Rights = access.WithRisks(rights, func(check probe.Check) bool {
		return s.Env.NeverAskedInNamespace(check) && check.Resource != "namespaces"
	})
	result.Skipped = finding.Skipped(slices.Concat(s.Assumptions, gaps, d.beyondRBAC(s.Env)))
	return result, ctx.Err()
}

// heldBy reads the subject's rights from the objects. A caller who may not list those gets the server's list of rules for one namespace.
func (d *Doctor) heldBy(ctx context.Context, s *subject.Subject, namespace string) ([]access.Right, []gap.Gap, error) {
	index, err := d.reader.Index()
	if namespace != "" {
		index, err = d.reader.IndexOf(ctx, []string{namespace})
	} else {
		err = gap.Worst(err, d.view.Excludes(s.Namespace))
	}
	// An older server does not tell callers their groups, so their bindings cannot be found.
	if d.view.Client != nil && gap.KindOf(err) == report.NotPermitted || s.IsCaller && s.Groups == nil {
		return d.heldByReview(ctx, s, cmp.Or(namespace, d.options.Namespace), err)
	}
	rights, dangling := access.Held(index, s.Identity, namespace)
	gaps := unreadRBAC(err)
	for _, binding := range dangling {
		what := "what " + binding.AsBinding() + " gives"
		if _, roleErr := d.view.Role(ctx, binding.Role()); errors.Is(roleErr, cluster.ErrNotFound) {
			gaps = append(gaps, gap.Note(what, binding.Role().AsRole()+" does not exist"))
		} else {
			gaps = append(gaps, gap.Of(what, roleErr)...)
		}
	}
	return rights, gaps, nil
}

func (d *Doctor) heldByReview(ctx context.Context, s *subject.Subject, namespace string, why error) ([]access.Right, []gap.Gap, error) {
	prober, err := d.view.Client.Self(), error(nil)
	if !s.IsCaller {
		prober, err = d.view.Client.ImpersonateIdentity(ctx, s.Identity)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot list the rights of %s: %s, and %s; ask for the right to list roles and bindings", s.Holder, gap.Reason(why), gap.Reason(err))
	}
	wide, _, wideErr := prober.Rules(ctx, "")
	all, _, err := prober.Rules(ctx, namespace)
	if err := cmp.Or(wideErr, err); err != nil {
		return nil, nil, d.view.Client.Explain(err)
	}
	local := slices.DeleteFunc(all, func(rule rbacv1.PolicyRule) bool {
		return slices.ContainsFunc(wide, func(other rbacv1.PolicyRule) bool { return reflect.DeepEqual(rule, other) })
	})
	why = cmp.Or(why, error(gap.Error{Kind: report.NotKnown, Why: "this server does not say which groups you are in"}))
	return append(access.OfRules(wide, "", report.Grant{}), access.OfRules(local, namespace, report.Grant{})...),
		gap.Of("the bindings, and rights in other namespaces than "+namespace, why), nil
}

func header(kind string, env *subject.Environment) access.Header {
	return access.Header{APIVersion: report.APIVersion, Kind: kind, Cluster: describeCluster(env)}
}

// unreadRBAC returns the gap of a list that may lack entries. Unless the caller may not read them, that is no answer.
func unreadRBAC(err error) []gap.Gap {
	gaps := gap.Of("some roles and bindings", err)
	if len(gaps) > 0 && gaps[0].Kind != report.NotPermitted {
		gaps[0].Kind = report.Unanswered
	}
	return gaps
}

func (d *Doctor) beyondRBAC(env *subject.Environment) []gap.Gap {
	if env.AllowsEverything {
		return []gap.Gap{{What: "what the server allows", Why: "it allows everything, so RBAC means nothing: enable it", Kind: report.Unanswered}}
	}
	return append(d.whatFilesLack(), gap.Note("authorizers other than RBAC", "only roles and bindings are read; a webhook or the Node authorizer may allow more, and system:masters may do anything"))
}
