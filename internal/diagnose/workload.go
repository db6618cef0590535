package diagnose

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Workload diagnoses the account that a pod or controller runs as, with the denials in its logs and events.
func (d *Doctor) Workload(ctx context.Context, kind string, ref rbac.Ref) (*report.Report, error) {
	workload, err := d.view.Workload(ctx, kind, ref)
	if err != nil {
		return nil, d.workloadError(ctx, kind, ref, err)
	}
	d.reader.PrefetchBindings()
	q := d.inFull(workload.Account(), d.options.Needs.Required)
	q.Workload, q.logs = &workload, true
	sections, err := d.diagnoseWithLogs(ctx, d.judges, []inquiry{q}, nil)
	if err != nil {
		return nil, err
	}
	return d.report(ctx, append(sections, d.rancherTemplate(ctx, ref.Namespace))...)
}

// CSV diagnoses the accounts that a ClusterServiceVersion names, with the logs of whatever runs as them.
func (d *Doctor) CSV(ctx context.Context, ref rbac.Ref) (*report.Report, error) {
	env, err := d.reader.Environment()
	if err != nil {
		return nil, err
	}
	csvs, err := d.view.CSVsIn(ctx, env.APIs, ref.Namespace)
	var names []string
	var inquiries []inquiry
	for i := range csvs {
		if names = append(names, csvs[i].Name); csvs[i].Name != ref.Name {
			continue
		}
		for _, account := range csvs[i].AllAccounts() {
			q := d.inFull(account, d.options.Needs.Optional)
			q.logs = true
			inquiries = append(inquiries, q)
		}
	}
	switch near := spelling.Closest(ref.Name, names); {
	case len(inquiries) > 0:
	case err != nil:
		return nil, fmt.Errorf("cannot read ClusterServiceVersion %s/%s: %w; if you know its account, use sa NAMESPACE/NAME", ref.Namespace, ref.Name, err)
	case slices.Contains(names, ref.Name):
		return nil, fmt.Errorf("ClusterServiceVersion %s names no account: check its spec.install", ref.Name)
	case len(near) > 0:
		return nil, fmt.Errorf("there is no ClusterServiceVersion %s in namespace %s: did you mean csv/%s?", ref.Name, ref.Namespace, near[0])
	default:
		return nil, fmt.Errorf("there is no ClusterServiceVersion %s in namespace %s: check the name, and pass the namespace that the operator runs in (-n), not one that has a copy", ref.Name, ref.Namespace)
	}
	sections, err := d.diagnoseWithLogs(ctx, d.judges, inquiries, nil)
	if err != nil {
		return nil, err
	}
	return d.report(ctx, append(sections, d.rancherTemplate(ctx, ref.Namespace))...)
}

func (d *Doctor) workloadError(ctx context.Context, kind string, ref rbac.Ref, err error) error {
	if !errors.Is(err, cluster.ErrNotFound) {
		return fmt.Errorf("cannot read %s %s/%s: %w; if you know its account, use sa NAMESPACE/NAME", kind, ref.Namespace, ref.Name, err)
	}
	workloads, _ := d.view.Workloads(ctx, ref.Namespace)
	hint := "check the name, and the namespace (-n)"
	for i := range workloads {
		if w := &workloads[i]; spelling.Similar(w.Name, ref.Name) {
			hint = fmt.Sprintf("did you mean %s/%s?", strings.ToLower(w.Kind), w.Name)
		}
	}
	return fmt.Errorf("there is no %s %s in namespace %s: %s", kind, ref.Name, ref.Namespace, hint)
}
