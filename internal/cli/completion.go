package cli

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/question"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// completionTimeout keeps a slow cluster from hanging the shell.
const completionTimeout = 3 * time.Second

func completeValues(cmd *cobra.Command, values map[string][]string) {
	for name, choices := range values {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
}

func starting(typed string, choices []string) ([]string, cobra.ShellCompDirective) {
	slices.Sort(choices)
	return slices.DeleteFunc(slices.Compact(choices), func(choice string) bool { return !strings.HasPrefix(choice, typed) }), cobra.ShellCompDirectiveNoFileComp
}

// fromCluster completes with what list finds, and with nothing if the cluster cannot be reached.
func (a *app) fromCluster(cmd *cobra.Command, typed string, list func(context.Context, *cluster.View) []string) ([]string, cobra.ShellCompDirective) {
	ctx, cancel := context.WithTimeout(cmd.Context(), completionTimeout)
	defer cancel()
	if from := cmd.Flags().Lookup("from"); from != nil && from.Changed {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	view, err := a.connect(ctx)
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return starting(typed, list(ctx, view))
}

func (a *app) completeConnection(root *cobra.Command) {
	_ = root.RegisterFlagCompletionFunc("namespace", func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return a.fromCluster(cmd, typed, func(ctx context.Context, view *cluster.View) (names []string) {
			namespaces, _ := view.Namespaces.List(ctx, "")
			for _, namespace := range namespaces {
				names = append(names, namespace.Name)
			}
			return names
		})
	})
	_ = root.RegisterFlagCompletionFunc("context", func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		config, _ := a.connection.ToRawKubeConfigLoader().RawConfig()
		return starting(typed, slices.Collect(maps.Keys(config.Contexts)))
	})
}

// completeAccounts gives NAME where -n is set, and else NAMESPACE/NAME.
func (a *app) completeAccounts(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return a.fromCluster(cmd, typed, func(ctx context.Context, view *cluster.View) (names []string) {
		namespace, _, qualified := strings.Cut(typed, "/")
		if !qualified {
			namespace = *a.connection.Namespace
		}
		accounts, _ := view.Accounts.List(ctx, namespace)
		for _, account := range accounts {
			if qualified || namespace == "" {
				account.Name = account.Namespace + "/" + account.Name
			}
			names = append(names, account.Name)
		}
		return names
	})
}

func (a *app) completeWorkloads(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return a.fromCluster(cmd, typed, func(ctx context.Context, view *cluster.View) (names []string) {
		namespace, err := a.namespace(false)
		if err != nil {
			return nil
		}
		workloads, _ := view.Workloads(ctx, namespace)
		written, _, hasKind := strings.Cut(typed, "/")
		typedKind, _, _ := parseWorkload(written + "/any")
		for i := range workloads {
			if w := &workloads[i]; !hasKind {
				names = append(names, strings.ToLower(w.Kind)+"/"+w.Name)
			} else if w.Kind == typedKind {
				names = append(names, written+"/"+w.Name)
			}
		}
		return names
	})
}

// completeCan completes a subject, and then a question.
func (a *app) completeCan(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	switch len(args) {
	case 0:
		names, _ := a.completeHolders(cmd, typed, rbac.Holder.String)
		return starting(typed, append(names, me))
	case 1:
		names, _ := a.completeQuestion(cmd, nil, typed)
		return starting(typed, append(names, installTask))
	}
	return a.completeQuestion(cmd, args[1:], typed)
}

// completeHolders completes with whom the cluster's bindings name.
func (a *app) completeHolders(cmd *cobra.Command, typed string, nameOf func(rbac.Holder) string) ([]string, cobra.ShellCompDirective) {
	return a.fromCluster(cmd, typed, func(ctx context.Context, view *cluster.View) (names []string) {
		bindings, _ := view.AllBindings(ctx, *a.connection.Namespace)
		for _, binding := range bindings {
			for _, subject := range binding.Subjects {
				if name := nameOf(binding.HolderOf(subject)); name != "" {
					names = append(names, report.Printable(name))
				}
			}
		}
		return names
	})
}

// completeQuestion completes a verb or a task, and then a resource.
func (a *app) completeQuestion(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	switch {
	case len(args) == 0:
		return starting(typed, slices.Concat(question.Verbs(), question.TaskNames()))
	case len(args) > 1 || args[0] == installTask:
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return a.fromCluster(cmd, typed, func(ctx context.Context, view *cluster.View) (names []string) {
		apis, _ := view.APIs(ctx)
		for group, resources := range apis {
			for resource := range resources {
				names = append(names, strings.TrimSuffix(resource+"."+group, "."))
			}
		}
		return names
	})
}

func (a *app) completeProfiles(paths *[]string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		// Cobra parses the flags twice when it completes, so each path is there twice.
		loaded, err := a.loadCatalog(slices.Compact(slices.Sorted(slices.Values(*paths))))
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return starting(typed, loaded.Names())
	}
}
