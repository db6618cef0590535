package diagnose

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
)

// Snapshot copies what a diagnosis needs of a namespace, or of the whole cluster for "".
func (d *Doctor) Snapshot(ctx context.Context, namespace string) (*cluster.Snapshot, error) {
	env, err := d.reader.Environment()
	if err != nil {
		return nil, err
	}
	capture := cluster.Capture{
		Namespace: namespace,
		Reads: func(w *cluster.Workload) (map[string]string, map[string]corev1.Container) {
			return d.options.Catalog.Reads(w.Account(), &w.Template)
		},
	}
	if namespace != "" {
		// Capture notes for itself if the workloads cannot be read.
		workloads, _ := d.view.Workloads(ctx, namespace)
		if capture.OtherNamespaces, err = subject.NamespacesUsedBy(workloads, d.options.Catalog, env); err != nil {
			return nil, err
		}
	}
	snapshot := d.view.Capture(ctx, env.APIs, capture)
	snapshot.AllowsEverything = env.AllowsEverything
	for _, found := range env.Distros {
		snapshot.Distributions = append(snapshot.Distributions, strings.TrimSuffix(found.Name+"@"+found.Version, "@"))
	}
	return snapshot, ctx.Err()
}
