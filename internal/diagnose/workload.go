package diagnose

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/denial"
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
	e := d.newExam(workload.Account())
	e.only = &workload
	found, err := d.scanLogs(ctx, e)
	if err != nil {
		return nil, err
	}
	general := &outcome{}
	exams := d.assign(found.Denials, e, general)
	if err := runAll(ctx, exams); err != nil {
		return nil, err
	}
	return d.report(ctx, exams, general)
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

// scanLogs notes on the exam what it could not read.
func (d *Doctor) scanLogs(ctx context.Context, e *exam) (denial.Result, error) {
	scanner := denial.NewScanner(nil)
	for _, source := range []struct {
		what string
		read func(context.Context, *cluster.Workload) ([]byte, error)
	}{{"events", d.view.Events}, {"logs", d.view.Logs}} {
		text, err := source.read(ctx, e.only)
		if err != nil {
			e.skip("the "+source.what+" of "+e.only.Title(), reason(err))
			e.incomplete = e.incomplete || apierrors.IsForbidden(err)
		}
		if err := scanner.Scan(bytes.NewReader(text)); err != nil {
			return denial.Result{}, err
		}
	}
	return scanner.Result(), nil
}
