package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"
	"k8s.io/cli-runtime/pkg/genericclioptions"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// maxClustersAtOnce bounds the memory, since each holds the objects of a cluster.
const maxClustersAtOnce = 8

// runOnFleet scans each context that matches. One that fails does not stop the rest.
func (s *scan) runOnFleet(cmd *cobra.Command) error {
	if err := s.checkFleetFlags(cmd); err != nil {
		return err
	}
	options, err := s.options(*s.connection.Namespace)
	if err != nil {
		return err
	}
	contexts, err := s.matchingContexts()
	if err != nil {
		return err
	}
	outcomes, errs := s.scanAll(cmd.Context(), contexts, options)
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	list := report.NewList()
	for i, name := range contexts {
		if errs[i] != nil {
			list.Errors, outcomes[i] = append(list.Errors, report.ContextError{Context: name, Error: errs[i].Error()}), outcome{exitCode: exitFailed, failure: "it was not diagnosed"}
		} else {
			list.Items = append(list.Items, outcomes[i].report)
		}
	}
	if err := s.write(list, list, s.writing(endingOfScan(""))); err != nil {
		return err
	}
	for i, result := range outcomes {
		if result.failure != "" {
			s.notef("error: context %s: %s", contexts[i], result.failure)
		}
		// As within one cluster, a finding outranks what got no answer.
		if s.exitCode != exitFindings && result.exitCode != exitClean {
			s.exitCode = result.exitCode
		}
	}
	return nil
}

func (s *scan) checkFleetFlags(cmd *cobra.Command) error {
	if s.output == string(report.Fix) {
		return errors.New("--contexts has no -o fix, since one stream must not mix clusters: run scan -o fix with --context for each")
	}
	// Credentials for one cluster must not be sent to the others.
	for _, name := range []string{"from", "context", "cluster", "user", "server", "token", "client-certificate", "client-key", "certificate-authority", "tls-server-name"} {
		if cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s is for one cluster, and --contexts takes each from the kubeconfig: drop one of them", name)
		}
	}
	return nil
}

func (s *scan) matchingContexts() ([]string, error) {
	config, err := s.connection.ToRawKubeConfigLoader().RawConfig()
	if err != nil {
		return nil, fmt.Errorf("cannot use the kubeconfig: %w; pass --kubeconfig or set KUBECONFIG", err)
	}
	matching := map[string]bool{}
	for _, pattern := range s.contexts {
		found := false
		for name := range config.Contexts {
			if spelling.Matches(pattern, name) {
				matching[name], found = true, true
			}
		}
		if !found {
			return nil, fmt.Errorf("no context of the kubeconfig matches %q: kubectl config get-contexts lists them, and * stands for any text", pattern)
		}
	}
	return slices.Sorted(maps.Keys(matching)), nil
}

func (s *scan) scanAll(ctx context.Context, contexts []string, options diagnose.Options) ([]outcome, []error) {
	outcomes, errs := make([]outcome, len(contexts)), make([]error, len(contexts))
	progress, erase := s.showProgress("clusters")
	defer erase()
	var done atomic.Int64
	var credentialTurn sync.Mutex
	var running errgroup.Group
	running.SetLimit(maxClustersAtOnce)
	for i, name := range contexts {
		running.Go(func() error {
			outcomes[i], errs[i] = s.inContext(name, &credentialTurn).scanOne(ctx, options)
			if progress != nil {
				progress(int(done.Add(1)), len(contexts))
			}
			return nil
		})
	}
	_ = running.Wait()
	return outcomes, errs
}

// inContext returns the command as if it had been given --context.
func (s *scan) inContext(name string, credentialTurn sync.Locker) *scan {
	given, own := s.connection, genericclioptions.NewConfigFlags(false)
	own.Context, own.KubeConfig, own.Namespace, own.Timeout = &name, given.KubeConfig, given.Namespace, given.Timeout
	own.Impersonate, own.ImpersonateUID, own.ImpersonateGroup, own.ImpersonateUserExtra = given.Impersonate, given.ImpersonateUID, given.ImpersonateGroup, given.ImpersonateUserExtra
	own.Insecure, own.DisableCompression, own.ProxyURL = given.Insecure, given.DisableCompression, given.ProxyURL
	d := *s.diagnosis
	d.app = &app{IOStreams: s.IOStreams, version: s.version, connection: own, credentialTurn: credentialTurn}
	return &scan{diagnosis: &d}
}

func (s *scan) scanOne(ctx context.Context, options diagnose.Options) (outcome, error) {
	namespace, err := s.namespace(false)
	if err != nil {
		return outcome{}, err
	}
	view, options, err := s.open(ctx, namespace, options)
	if err != nil {
		return outcome{}, err
	}
	if s.allNamespaces {
		namespace = ""
	}
	r, err := diagnose.New(ctx, view, options).Scan(ctx, namespace, nil)
	if err != nil {
		return outcome{}, err
	}
	return s.settle(r, endingOfScan(namespace)), nil
}
