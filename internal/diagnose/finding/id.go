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

// withIDs gives each finding an ID, made of what the fault is and of nothing that says how it shows: no count, severity,
// wording or generated name. Stored baselines hold these, so the recipe must not change.
func withIDs(findings []report.Finding) []report.Finding {
	findings = slices.Clone(findings)
	uses := map[string]int{}
	for i := range findings {
		f := &findings[i]
		fault := []string{f.Subject, string(f.Code), f.Variant}
		if lasting := cluster.Lasting(f.Objects); len(lasting) > 0 {
			fault = append(fault, slices.Min(lasting))
		}
		key := strings.Join(fault, "\n")
		// Findings that differ in nothing else are told apart by their order.
		uses[key]++
		f.ID = fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%s\n%d", key, uses[key])))
	}
	return findings
}

// variantOf says who refused what to whom. It leaves out the object's name, which may be generated.
func variantOf(refusal *denial.Denial) string {
	return strings.Join([]string{refusal.Kind, refusal.Webhook, refusal.By, refusal.User, refusal.Verb, refusal.Resource, refusal.Namespace}, " ")
}
