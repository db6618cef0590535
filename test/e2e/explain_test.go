package e2e

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/controlplane"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/proxy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/standin"
)

func TestExplainRealRefusals(t *testing.T) {
	w := start(t, controlplane.Options{Flags: map[string]string{"enable-admission-plugins": ownerEnforcement}})
	w.must(standin.Rancher{Minor: 11}.Install(w.plane))
	const certificates = "certificates.k8s.io"
	w.apply(tenant("web"), deployment("web/app", asApp, plainContainer), grant("web", "web/app",
		rule("", "namespaces,configmaps", "get,create,patch", "resourceNames: [web, \"\"]"), rule("rbac.authorization.k8s.io", "clusterroles,roles", "create"),
		rule(certificates, "certificatesigningrequests,certificatesigningrequests/approval", "get,update")), signingRequest(w))
	owned := "apiVersion: v1\nkind: ConfigMap\nmetadata: " + metadata("web/child", `ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: x, uid: "1", blockOwnerDeletion: true}]`)
	operations := []operation{
		by("web/app", "get deployments -n web"), by("web/app", "get nodes"), by("web/app", "get --raw /metrics"),
		by("web/app", "get --raw /api/v1/namespaces/default/status"), by("web/app", "get configmap extension-apiserver-authentication -n kube-system"),
		by("web/app", "create -f -", role("agent", rule("", "services,endpoints", "get,watch"))), by("web/app", "create -f -", role("web/agent", rule("batch", "jobs", "list"))),
		by("web/app", "certificate approve request"), labelsNamespace("web/app", "web"), by("web/app", "create -f -", owned),
	}
	var lines []string
	for _, op := range operations {
		// As controller-runtime logs an error.
		entry, err := json.Marshal(map[string]string{"level": "error", "controllerGroup": "apps", "controllerKind": "Deployment", "namespace": "web", "error": w.refused(op, "")})
		w.must(err)
		lines = append(lines, string(entry))
	}
	path := w.file("operator.log", strings.Join(lines, "\n"))
	args := []string{"explain", path, "--account", "web/app", "--distro", "rancher@2.11.0"}

	if d := offline(t).diagnose(args...); len(d.Denials) != len(operations) || d.exitCode != 1 {
		t.Fatalf("got %d denials for %d refusals:\n%s", len(d.Denials), len(operations), d.stdout)
	}
	w.sub("unvouched, only harmless grants are applied", func(w world) {
		w.fix(args...)
		w.succeeds(operations[0])
		w.refused(operations[1], "orbidden")
	})
	if d := w.diagnose(append(args, "--live")...); d.Summary.Denied != d.Summary.Checks || d.exitCode != 1 {
		t.Errorf("every denial should still hold:\n%s", d.stdout)
	}
	w.fix(append(args, "--allow-risky")...)
	for _, op := range operations {
		w.succeeds(op)
	}
	w.contains(w.clean(append(args, "--live")...).stdout, "no longer holds")

	w.sub("--live finds the cause", func(w world) {
		w.apply(tenant("typo"), grant("typo/app", "typo/app", rule("", "pod", "list")))
		path := w.file("typo.log", w.refused(by("typo/app", "get pods -n typo"), "orbidden"))
		offline(w.T).finds(report.MissingRule, report.Error, "explain", path)
		w.finds(report.NearMissRule, report.Error, "explain", path, "--live")
		w.finds(report.NearMissRule, report.Error, "explain", path, "--from", w.file("snapshot.json", w.run("snapshot").stdout))
	})
	w.sub("workload reads logs and events", workloadLogs)
}

func signingRequest(w world) string {
	_, key, err := ed25519.GenerateKey(nil)
	w.must(err)
	request, err := x509.CreateCertificateRequest(nil, &x509.CertificateRequest{}, key)
	w.must(err)
	encoded := base64.StdEncoding.EncodeToString(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: request}))
	return "apiVersion: certificates.k8s.io/v1\nkind: CertificateSigningRequest\nmetadata: {name: request}\nspec: {signerName: example.com/ca, usages: [client auth], request: " + encoded + "}"
}

// No kubelet runs, so the proxy stands in for one and serves the logs.
func workloadLogs(w world) {
	denied := func(resource string) string {
		return fmt.Sprintf(`%[1]s is forbidden: User "system:serviceaccount:logs:app" cannot get resource "%[1]s" in API group "" in the namespace "logs"`, resource)
	}
	event := func(name, object, message string) string {
		return fmt.Sprintf("apiVersion: v1\nkind: Event\nmetadata: %s\ntype: Warning\ninvolvedObject: {kind: ReplicaSet, namespace: logs, name: %s}\nmessage: %q", metadata("logs/"+name), object, message)
	}
	w.apply(tenant("logs"), deployment("logs/app", asApp, plainContainer), grant("logs/app", "logs/app", rule("", "endpoints", "get")),
		"apiVersion: v1\nkind: Pod\nmetadata: "+metadata("logs/app-abc12-xyz12", "labels: {app: main}")+"\nspec: {"+asApp+", "+plainContainer+"}",
		event("ours", "app-abc12", `Error creating: pods "app-abc12-xyz12" is forbidden: violates PodSecurity "baseline:latest": host namespaces (hostPID=true)`),
		event("theirs", "app-web-abc12", denied("limitranges")))
	w.kubectl("patch", "pod", "app-abc12-xyz12", "-n", "logs", "--subresource=status", "--type=merge",
		"-p", `{"status":{"containerStatuses":[{"name":"main","image":"example/app","imageID":"","ready":false,"restartCount":1}]}}`)
	w, _ = w.through(proxy.Options{Intercept: func(out http.ResponseWriter, in *http.Request) bool {
		query, isLog := in.URL.Query(), strings.HasSuffix(in.URL.Path, "/log")
		if isLog && query.Has("tailLines") && query.Has("limitBytes") {
			_, _ = io.WriteString(out, map[string]string{"true": denied("services"), "false": denied("endpoints")}[query.Get("previous")])
		}
		return isLog
	}})
	args := []string{"workload", "deploy/app", "-n", "logs"}
	w.contains(fmt.Sprint(w.finds(report.MissingRule, report.Error, args...).Denied), "[get services in namespace logs]")
	w.fix(args...)
	w.contains(fmt.Sprint(w.clean(args...).verdicts()), "missing-rule info", "pod-security info")
}
