package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"
	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/catalog"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
)

// bareCommand makes this program the baseline: a process that does nothing but send the reviews.
const bareCommand = "bare"

// listCommand makes it the baseline that does nothing but list the RBAC objects.
const listCommand = "list"

type question struct {
	User  string
	Check probe.Check
}

// workload is the file of questions for the baseline.
type workload struct {
	path  string
	count int
}

func (w workload) bare(kubeconfig string) []string {
	return []string{os.Args[0], bareCommand, kubeconfig, w.path}
}

// checksOf writes down the checks of a diagnosis that finds no error and no warning. It leaves out the few that are denied.
// A new cluster takes a while to serve its custom resources and fill its aggregated roles, so it waits for their number to hold.
func (b *bench) checksOf(run func(context.Context, *diagnose.Doctor) (*report.Report, error)) workload {
	ctx, work := context.Background(), workload{path: filepath.Join(b.plane.Dir(), "questions.json")}
	client, err := probe.Connect(ctx, b.plane.Config)
	profiles, catalogErr := catalog.Load(nil)
	if b.check(cmp.Or(err, catalogErr)); b.err != nil {
		return work
	}
	var questions []question
	b.check(controlplane.Eventually(func() error {
		const pause = 3 * time.Second
		time.Sleep(pause)
		before := len(questions)
		questions = nil
		r, err := run(ctx, diagnose.New(ctx, cluster.Live(client), diagnose.Options{Catalog: profiles}))
		if err != nil || r.Count(report.Error)+r.Count(report.Warning) > 0 {
			return cmp.Or(err, errors.New("the installs are not healthy"))
		}
		for _, subject := range r.Subjects {
			for _, check := range subject.Passed {
				questions = append(questions, question{probe.Account{Namespace: subject.Namespace, Name: subject.Name}.Username(), check})
			}
		}
		if len(questions) != before {
			return errors.New("the number of checks keeps changing")
		}
		return nil
	}))
	data, err := json.Marshal(questions)
	b.check(cmp.Or(err, os.WriteFile(work.path, data, 0o600)))
	work.count = len(questions)
	return work
}

// bareLoop sends impersonated reviews as fast as client-go can: 64 in flight, protobuf, no rate limit.
func bareLoop(kubeconfig, path string) error {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	data, readErr := os.ReadFile(path)
	var questions []question
	if err := errors.Join(err, readErr, json.Unmarshal(data, &questions)); err != nil {
		return err
	}
	config.QPS, config.ContentType = -1, runtime.ContentTypeProtobuf
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	ask := func(q question) error {
		c, review := q.Check, &authorizationv1.SelfSubjectAccessReview{}
		if c.Path != "" {
			review.Spec.NonResourceAttributes = &authorizationv1.NonResourceAttributes{Verb: c.Verb, Path: c.Path}
		} else {
			review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{Verb: c.Verb, Group: c.Group, Resource: c.Resource, Subresource: c.Subresource, Name: c.Name, Namespace: c.Namespace}
		}
		return client.AuthorizationV1().RESTClient().Post().Resource("selfsubjectaccessreviews").SetHeader("Impersonate-User", q.User).Body(review).Do(context.Background()).Into(review)
	}
	// The first goes alone, so that the rest share its connection and do not each dial.
	if err := ask(questions[0]); err != nil {
		return err
	}
	var running errgroup.Group
	running.SetLimit(64)
	for _, q := range questions[1:] {
		running.Go(func() error { return ask(q) })
	}
	return running.Wait()
}

// bareListing lists the four kinds at once, as protobuf.
func bareListing(kubeconfig string) error {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return err
	}
	config.QPS, config.ContentType = -1, runtime.ContentTypeProtobuf
	client, err := kubernetes.NewForConfig(config)
	if err != nil {
		return err
	}
	var running errgroup.Group
	for _, resource := range []string{"roles", "rolebindings", "clusterroles", "clusterrolebindings"} {
		running.Go(func() error {
			return failure(client.RbacV1().RESTClient().Get().Resource(resource).Do(context.Background()).Get())
		})
	}
	return running.Wait()
}
