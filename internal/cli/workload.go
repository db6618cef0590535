package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

func (a *app) workloadCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "workload KIND/NAME",
		Short: "Diagnose the account that a workload runs as, with its logs",
		Example: `  # Why does this Deployment log "forbidden", or have no pods?
  kubectl rbacdoctor workload deploy/trident-operator -n trident

  # Why does OLM hold this operator back?
  kubectl rbacdoctor workload csv/keda.v2.20.1 -n keda`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 && len(args) != 2 {
				return usageError(cmd, "workload takes one workload, as KIND/NAME")
			}
			return nil
		},
		ValidArgsFunction: a.completeWorkloads,
	}
	d := a.newDiagnosis(cmd)
	d.alwaysLogs = true
	d.addNeedsFlag(cmd)
	d.addProfileFlag(cmd)
	d.addBaselineFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		kind, name, err := parseWorkload(strings.Join(args, "/"))
		if err != nil {
			return err
		}
		doctor, namespace, err := d.doctor(cmd.Context(), "")
		if err != nil {
			return err
		}
		var r *report.Report
		if ref := (rbac.Ref{Namespace: namespace, Name: name}); kind == csvKind {
			r, err = doctor.CSV(cmd.Context(), ref)
		} else {
			r, err = doctor.Workload(cmd.Context(), kind, ref)
		}
		if err != nil {
			return err
		}
		return d.finish(r, ending{again: func(string) []string {
			return []string{"workload", strings.ToLower(kind) + "/" + name, "-n", namespace}
		}})
	}
	return cmd
}

const csvKind = "ClusterServiceVersion"

// parseWorkload takes the kind as kubectl does: singular, plural or short, with or without its group.
func parseWorkload(text string) (kind, name string, err error) {
	written, name, _ := strings.Cut(text, "/")
	written, _, _ = strings.Cut(strings.ToLower(written), ".")
	var kinds []string
	for _, known := range append(cluster.WorkloadKinds(), cluster.WorkloadKind{Kind: csvKind, Resource: "clusterserviceversions", ShortName: "csv"}) {
		kinds = append(kinds, strings.ToLower(known.Kind))
		if slices.Contains([]string{strings.ToLower(known.Kind), known.Resource, known.ShortName}, written) && len(validation.IsDNS1123Subdomain(name)) == 0 {
			return known.Kind, name, nil
		}
	}
	return "", "", fmt.Errorf("%q is not a workload: write KIND/NAME, such as deploy/web, where KIND is one of %s", text, strings.Join(kinds, ", "))
}
