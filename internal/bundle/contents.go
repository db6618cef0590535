package bundle

import (
	"fmt"
	"maps"
	"slices"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// contents puts together what has been read.
func (r *reader) contents(inputs []Input) (*Contents, error) {
	var ofObjects []string
	wantsLogs := false
	for _, input := range inputs {
		if wantsLogs = wantsLogs || input.Logs; !input.Text {
			ofObjects = append(ofObjects, input.Path)
		}
	}
	c := &Contents{Objects: r.objects, HasObjects: r.hasObjects || len(r.bundles) > 0, Logs: r.placedLogs(), Gaps: r.skipped()}
	nothingRead := !c.HasObjects && (len(ofObjects) > 0 || len(c.Logs) == 0)
	switch {
	case nothingRead && len(r.broken) > 0:
		return nil, r.broken[0].err
	case nothingRead && len(ofObjects) > 0:
		return nil, cluster.NoObjectIn(ofObjects)
	case nothingRead && r.walked:
		return nil, fmt.Errorf("%s holds no log and no Kubernetes object; check the path", manifest.Name(inputs[0].Path))
	}

	summary := report.Input{Unrelated: r.unrelated, Broken: len(r.broken)}
	summary.Workloads, summary.RBACObjects = r.objects.Count()
	for _, l := range c.Logs {
		if !l.IsEvent {
			summary.Logs++
		}
	}
	for _, v := range r.bundles {
		summary.Bundles, c.LacksObjects = append(summary.Bundles, v.Name), append(c.LacksObjects, v.LacksObjects)
		if wantsLogs {
			c.Gaps = append(c.Gaps, gap.NotKnown("the logs that the bundle leaves out", v.LacksLogs))
		}
		if v.OmitsEmptyLists {
			r.addEmptyLists()
		}
	}
	if r.walked || len(r.bundles) > 0 {
		c.Summary = &summary
	}
	// Manifests that merely lie beside a log are not the whole install if they have no RBAC object.
	r.objects.Collection.Partial = len(r.bundles) > 0 || len(ofObjects) == 0 && summary.RBACObjects == 0
	return c, nil
}

// addEmptyLists takes a kind with no file as listed, in each namespace whose accounts were.
func (r *reader) addEmptyLists() {
	whole := r.objects.Collection.Whole
	for _, listed := range slices.Collect(maps.Keys(whole)) {
		for _, resource := range []string{"roles", "rolebindings", "deployments"} {
			if scope := (cluster.Scope{Resource: resource, Namespace: listed.Namespace}); listed.Resource == "serviceaccounts" && !r.failed[scope] {
				whole[scope] = true
			}
		}
	}
}

// skipped gives a gap for each of the first few broken files, the worst first.
func (r *reader) skipped() []gap.Gap {
	const maxNamed = 5
	order := []report.GapKind{report.Unanswered, report.NotKnown, ""}
	broken := slices.SortedStableFunc(slices.Values(r.broken), func(a, b brokenFile) int { return slices.Index(order, a.kind) - slices.Index(order, b.kind) })
	var gaps []gap.Gap
	for i, file := range broken {
		if i == maxNamed {
			return append(gaps, gap.Gap{What: fmt.Sprintf("%d more broken files", len(broken)-i), Why: "they were skipped too", Kind: file.kind})
		}
		gaps = append(gaps, gap.Gap{What: "a broken file, which was skipped", Why: file.Error(), Kind: file.kind})
	}
	return gaps
}
