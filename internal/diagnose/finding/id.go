package finding

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// withIDs gives each finding an ID, made of what the fault is and not of how it shows: no count, wording or generated name,
// and of the severity only whether the rights are optional. The part before the dash stands for the kind of fault, and
// the rest for its object. Stored baselines hold these, so the recipe must not change.
func withIDs(findings []report.Finding) []report.Finding {
	findings = slices.Clone(findings)
	uses := map[string]int{}
	for i := range findings {
		f := &findings[i]
		kind, object := strings.Join([]string{f.Subject, string(f.Code), f.Variant}, "\n"), ""
		if len(f.Objects) > 0 {
			object = slices.Min(cluster.Lasting(f.Objects))
		}
		// Findings that differ in nothing else are told apart by their order.
		uses[kind+object]++
		f.ID = fmt.Sprintf("%.6x-%.4x", sha256.Sum256([]byte(kind)), sha256.Sum256(fmt.Append(nil, object, "\n", uses[kind+object])))
	}
	return findings
}

// variantOf says who refused what to whom. It leaves out the object's name, which may be generated.
func variantOf(refusal *denial.Denial) string {
	return strings.Join([]string{refusal.Kind, refusal.Webhook, refusal.By, refusal.User, refusal.Verb, refusal.Resource, refusal.Namespace}, " ")
}
