package verdict

import (
	"context"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// RBACGrounds starts the reason that the RBAC authorizer gives for an allowed check.
const RBACGrounds = "RBAC: allowed by "

// allowedBesideRBAC returns the checks that only RBAC can meet, and that only another authorizer allows, such as a cloud's IAM.
// An authorizer that is asked before RBAC hides its answer, so the objects decide.
func allowedBesideRBAC(ctx context.Context, judge Judge, needs []need.Need, known answers) map[probe.Check]bool {
	var doubted []probe.Check
	for i := range needs {
		if n := &needs[i]; n.OnlyByRBAC && judge.ByObjects != nil && known.allowed(n.Check) && !strings.HasPrefix(known[n.Check].Reason, RBACGrounds) {
			doubted = append(doubted, n.Check)
		}
	}
	beside := map[probe.Check]bool{}
	for check, verdict := range (answers{}).with(ctx, judge.ByObjects, doubted) {
		beside[check] = verdict.Outcome == probe.Denied
	}
	return beside
}
