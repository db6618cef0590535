package diagnose

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
)

// Snapshot copies what a diagnosis needs of a namespace, or of the whole cluster for "".
func (d *Doctor) Snapshot(ctx context.Context, namespace string) (*cluster.Snapshot, error) {
	env, err := d.environment()
	if err != nil {
		return nil, err
	}
	capture := cluster.Capture{
		Namespace: namespace,
		Reads: func(w *cluster.Workload) (map[string]string, map[string]corev1.Container) {
			return d.Catalog.Reads(w.Account(), &w.Template)
		},
	}
	if namespace != "" {
		capture.OtherNamespaces = d.namespacesWritten(ctx, env, namespace)
	}
	snapshot := d.view.Capture(ctx, env.apis, capture)
	snapshot.AllowsEverything = env.allowsEverything
	for _, found := range env.distros {
		snapshot.Distributions = append(snapshot.Distributions, strings.TrimSuffix(found.Name+"@"+found.Version, "@"))
	}
	return snapshot, ctx.Err()
}

// namespacesWritten returns the namespaces that the operators of one namespace label or run pods in.
func (d *Doctor) namespacesWritten(ctx context.Context, env *environment, namespace string) []string {
	var written []string
	workloads, _ := d.view.Workloads(ctx, namespace)
	for i := range workloads {
		w := &workloads[i]
		recognitions, _ := d.Catalog.Recognise(w.Account(), []*corev1.PodTemplateSpec{&w.Template})
		for _, r := range recognitions {
			for _, op := range r.Operations(catalog.Install{
				Account: w.Account(), Serves: env.serves,
				Granted: func(catalog.Granted) []string { return nil }, ClusterWide: func() bool { return true },
			}) {
				if op.WritesNamespace != nil {
					written = appendNew(written, op.WritesNamespace.Name)
				}
				for j := range op.RunsPods {
					written = appendNew(written, op.RunsPods[j].Namespace)
				}
			}
		}
	}
	return written
}
