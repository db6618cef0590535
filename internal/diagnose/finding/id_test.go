package finding

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Users have stored these IDs, so the text that is hashed is spelt out here.
func TestTheRecipeOfAnID(t *testing.T) {
	f := report.Finding{Subject: "web/app", Code: report.PodSecurity, Variant: "v", Objects: []string{"Pod web/a-x7k2p", "StatefulSet web/b", "Deployment web/c"}}
	for i, got := range withIDs([]report.Finding{f, f}) {
		kind, object := sha256.Sum256([]byte("web/app\npod-security\nv")), sha256.Sum256(fmt.Append(nil, "Deployment web/c\n", i+1))
		if want := fmt.Sprintf("%x-%x", kind[:6], object[:4]); got.ID != want {
			t.Errorf("got %s, want %s", got.ID, want)
		}
	}
}
