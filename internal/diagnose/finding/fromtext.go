package finding

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

const (
	causeNotInText  = "the text shows no role or binding, so the cause is not known: explain --live or --from finds it"
	causeNotInFiles = "the files lack roles or bindings that decide this, so the cause is not known"
	ifItComesBack   = "It stopped long ago. If it comes back: "
	noNamespaceSet  = "The request went to the namespace default, from an account of another, so the client probably has no namespace set: set that, and grant nothing. If default is meant: "
	orLimitWatch    = "If it need not see every namespace, limit its watch to its own in place of the cluster-wide grant"
	compareNames    = "If the user should have it already, compare the subjects of their bindings with what kubectl auth whoami shows them"
)

// withWhatTheTextShows adds what the logged denials behind a finding say of its cause and cure, and the command to run next.
func (w writer) withWhatTheTextShows(f report.Finding, denied []rated) report.Finding {
	s, fix := w.subject, &f.Remediation
	var before string
	after := []string{fix.Summary}
	for _, d := range denied {
		for _, n := range d.Needs {
			logged := n.Logged
			if logged == nil {
				continue
			}
			after = distinct.Append(after, logged.Cure)
			switch {
			case logged.Topic == denial.Helm:
				fix.Next = remedy.Command("kubectl", "rbacdoctor", "can", s.String(), "install", "--via", "helm", "-f", "-", "--namespace="+logged.Namespace)
				fix.Next = strings.TrimSuffix(fix.Next, " --namespace=")
			case fix.Next != "":
			case s.HasOwnProfile():
				fix.Next = remedy.Command("kubectl", "rbacdoctor", "sa", s.Account.String())
			case s.IsPerson() && n.Unverified:
				fix.Next = canCommand(s.Holder, n.Check)
			}
			if logged.Quiet > 0 && f.Severity == report.Info {
				before = ifItComesBack
			} else if w.strayedIntoDefault(logged) {
				before = noNamespaceSet
			}
			if n.Unverified && n.Check.Verb == "watch" && n.Check.Namespace == "" && !s.HasOwnProfile() && !s.Env.APIs.ClusterScoped(n.Check.Group, n.Check.Resource) {
				after = distinct.Append(after, orLimitWatch)
			}
		}
	}
	if denied[0].Lead.Unverified && f.Code == report.MissingRule {
		why := causeNotInText
		if !w.results.Unverified {
			why = causeNotInFiles
		}
		f.Evidence = append(slices.Clone(f.Evidence), why)
		if s.IsPerson() {
			after = append(after, compareNames)
		}
	}
	fix.Summary = before + strings.Join(after, ". ")
	return f
}

// strayedIntoDefault leaves out what rightly goes there: the events of cluster-scoped objects, and the Service kubernetes.
func (w writer) strayedIntoDefault(logged *denial.Denial) bool {
	own := w.subject.Account.Namespace
	return logged.Namespace == metav1.NamespaceDefault && own != "" && own != metav1.NamespaceDefault && logged.Resource != "events" && logged.Name != "kubernetes" && !w.subject.HasOwnProfile()
}
