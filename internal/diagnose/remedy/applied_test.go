package remedy

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

func TestAnnotationsStayText(t *testing.T) {
	r := Request{To: rbac.AccountHolder(probe.Account{Namespace: "web", Name: "app"}), Format: RBAC}
	permanent := "Edit \"it\"\n---\nkind: Evil \\ é " + strings.Repeat("--- # and: so on ", 12) + ownLabels + "."
	permanent = strings.ReplaceAll(permanent, "  ", "")
	for _, fix := range []report.Remediation{
		r.GrantInPart([]probe.Check{{Verb: "get", Resource: "pods"}}, []probe.Check{{Verb: "get", Resource: "secrets"}}, "a claim"),
		r.UsePolicy(podfit.SCCKind, nil, podfit.Demands{}, podfit.Allocation{}).Remediation,
		r.UsePolicy(podfit.PSPKind, nil, podfit.Demands{}, podfit.Allocation{}).Remediation,
		MarkerRole(map[string]string{"a": "b"}, "*:webhook"),
	} {
		fix.Permanent = permanent
		annotated := Annotated(&report.Finding{Subject: "web/app", Code: report.MissingRule, Remediation: fix})
		if !strings.HasPrefix(annotated.Manifest, annotated.Harmless) || strings.Count(annotated.Manifest, "\n---\n") != strings.Count(fix.Manifest, "\n---\n") {
			t.Errorf("the parts have changed:\n%s", annotated.Manifest)
		}
		for text := range strings.SplitSeq(annotated.Manifest, "\n---\n") {
			var object metav1.PartialObjectMetadata
			_, duplicateKey := yaml.YAMLToJSONStrict([]byte(text))
			if err := yaml.Unmarshal([]byte(text), &object); err != nil || duplicateKey != nil || object.Annotations["rbacdoctor/permanent"] != permanent || object.Labels[managedByLabel] != manager {
				t.Errorf("got %v, %v and %q from:\n%s", err, duplicateKey, object.Annotations, text)
			}
		}
	}
}
