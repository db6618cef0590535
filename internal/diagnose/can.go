package diagnose

import (
	"context"
	"errors"
	"fmt"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/finding"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/question"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Caller returns whoever runs the command. It needs a live view.
func (d *Doctor) Caller(ctx context.Context) (subject.Who, error) { return d.reader.Caller(ctx) }

// Can answers whether someone may do what is asked in a namespace, or cluster-wide for "".
func (d *Doctor) Can(ctx context.Context, who subject.Who, asked question.Asked, namespace string) (*report.Report, error) {
	d.reader.PrefetchBindings()
	questions, err := d.resolve(ctx, asked, namespace)
	if err != nil {
		return nil, err
	}
	var texts []string
	for _, q := range questions {
		texts = append(texts, q.Text)
	}
	judges := d.judges
	judges.SkipDryRuns = true // There are none to miss.
	section, err := d.ask(ctx, judges, subject.Request{Who: who}, need.FromQuestions(questions), texts)
	if err != nil {
		return nil, err
	}
	env, err := d.reader.Environment()
	if err != nil {
		return nil, err
	}
	// No admission is asked, and the distribution adds no need, so what is unknown of either does not matter.
	general := finding.OfCluster(env)
	general.Gaps = d.whatFilesLack()
	if d.view.Client == nil {
		general.Gaps = append(general.Gaps, gap.Note("authorizers other than RBAC", "the answer is from files"))
	}
	return finding.Report(describeCluster(env), general, section), ctx.Err()
}

// CanInstall answers whether someone can install manifests, and then upgrade them.
func (d *Doctor) CanInstall(ctx context.Context, who subject.Who, install need.Install) (*report.Report, error) {
	d.reader.PrefetchBindings()
	request := subject.Request{Who: who, Namespaces: install.Namespaces(), Roles: install.RolesToRead(), ClusterRoles: install.Aggregates()}
	section, err := d.ask(ctx, d.judges, request, install.Needs, []string{"install"})
	if err != nil {
		return nil, err
	}
	return d.report(ctx, section)
}

// ask runs the pipeline for questions. An account that does not exist can do nothing, whatever is bound to its name.
func (d *Doctor) ask(ctx context.Context, judges verdict.Judges, request subject.Request, source need.Source, questions []string) (finding.Section, error) {
	request.Surroundings, judges.WithGrounds = true, true
	section, err := d.diagnose(ctx, judges, inquiry{Request: request, sources: []need.Source{source, need.StraysAlone}})
	if err == nil && section.Answers == nil {
		section.Findings[0].Remediation.Summary = "Check the name and the namespace, or create the account. A person is written user/NAME"
		for _, text := range questions {
			section.Answers = append(section.Answers, report.Answer{Question: text, Outcome: report.AnswerDenied, GrantedBy: []report.Grant{}, Reason: section.Findings[0].Message})
		}
	}
	return section, err
}

// resolve takes the words of a question as kubectl would on this cluster.
func (d *Doctor) resolve(ctx context.Context, asked question.Asked, namespace string) ([]question.Question, error) {
	env, err := d.reader.Environment()
	if err != nil {
		return nil, err
	}
	in := question.Context{APIs: env.APIs, Namespace: namespace}
	if len(in.APIs) == 0 {
		in.APIs = cluster.BuiltInAPIs()
	}
	if name := asked.SigningRequest(in.APIs); name != "" {
		// If it cannot be read, every signer is asked about, and the question says so.
		if in.Signer, err = d.view.SignerOf(ctx, name); errors.Is(err, cluster.ErrNotFound) {
			return nil, fmt.Errorf("there is no CertificateSigningRequest %s: check the name, or leave it out to ask about all", name)
		}
	}
	return asked.Resolve(in)
}
