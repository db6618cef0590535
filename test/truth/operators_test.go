//go:build truth

package truth

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// operator is a real program, and the job by which it is judged.
type operator struct {
	// account has the program's name.
	account probe.Account
	image   string
	// args are those of its pod. localFlags adds what it takes to run outside one, with every listener on loopback.
	args       []string
	localFlags func(place) ([]string, error)

	// statusPath is where it shows what it has done. parts holds the text that shows each part of its job there,
	// for the objects named NAME in the namespace NAME.
	statusPath string
	parts      map[string]string
	// withoutList says, for a resource, what happens if it may not list it.
	withoutList map[string]effect
}

// effect is the parts of the job that stay undone, and the words by which the profile must say so.
type effect struct {
	undone []string
	says   string
}

func operators() []operator { return []operator{traefik(), prometheus(), kubeStateMetrics()} }

// objects are what the operators have to notice. No request is ever sent to the address, which is one for documentation.
const objects = `
apiVersion: v1
kind: Namespace
metadata: {name: NAME}
---
apiVersion: v1
kind: ServiceAccount
metadata: {namespace: NAME, name: default}
---
apiVersion: v1
kind: Node
metadata: {name: NAME}
status: {addresses: [{type: InternalIP, address: 192.0.2.1}]}
---
apiVersion: v1
kind: Pod
metadata: {namespace: NAME, name: NAME}
spec: {containers: [{name: main, image: example/app}]}
---
apiVersion: v1
kind: Service
metadata: {namespace: NAME, name: NAME}
spec: {ports: [{name: web, port: 80}]}
---
apiVersion: v1
kind: Endpoints
metadata: {namespace: NAME, name: NAME}
subsets: [{addresses: [{ip: 192.0.2.1}], ports: [{name: web, port: 80}]}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: NAME, name: NAME, labels: {kubernetes.io/service-name: NAME}}
addressType: IPv4
endpoints: [{addresses: [192.0.2.1], conditions: {ready: true, serving: true}}]
ports: [{name: web, port: 80}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: NAME, name: NAME}
spec: {rules: [{host: NAME.example, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: NAME, port: {name: web}}}}]}}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {namespace: NAME, name: NAME}
---
apiVersion: v1
kind: Secret
metadata: {namespace: NAME, name: NAME}
`

func traefik() operator {
	noRoutes := effect{[]string{"route"}, "Its Ingress provider"}
	return operator{
		account: probe.Account{Namespace: "edge", Name: "traefik"}, image: "traefik:v3.7.1",
		args: []string{"--providers.kubernetesingress", "--providers.kubernetesingress.ingressendpoint.ip=192.0.2.1"},
		localFlags: func(at place) ([]string, error) {
			return []string{
				"--global.checknewversion=false", "--global.sendanonymoususage=false", "--api.insecure", "--api.dashboard=false",
				"--entrypoints.traefik.address=" + at.address, "--entrypoints.web.address=" + at.spareAddress,
			}, nil
		},
		statusPath: "/api/http/routers", parts: map[string]string{"route": "NAME.example"},
		withoutList: map[string]effect{
			"ingresses": noRoutes, "ingressclasses": noRoutes, "services": noRoutes, "secrets": noRoutes, "endpointslices": noRoutes, "nodes": noRoutes,
		},
	}
}

func prometheus() operator {
	// Each target is dropped, so that none is scraped.
	const job = "\n- {job_name: ROLE, kubernetes_sd_configs: [{role: ROLE, kubeconfig_file: kubeconfig}], relabel_configs: [{action: drop, regex: '.*'}]}"
	return operator{
		account: probe.Account{Namespace: "metrics", Name: "prometheus"}, image: "prom/prometheus:v2.34.0",
		localFlags: func(at place) ([]string, error) {
			config := "scrape_configs:"
			for _, role := range []string{"pod", "service", "endpoints", "node"} {
				config += strings.ReplaceAll(job, "ROLE", role)
			}
			return []string{"--web.listen-address=" + at.address}, os.WriteFile(filepath.Join(at.dir, "prometheus.yml"), []byte(config), 0o600)
		},
		statusPath: "/api/v1/targets?state=dropped",
		parts: map[string]string{
			"pod": `"__meta_kubernetes_pod_name":"NAME"`, "service": `"__address__":"NAME.NAME.svc:80"`, "endpoints": `"__meta_kubernetes_endpoints_name":"NAME"`,
		},
		withoutList: map[string]effect{
			"pods": {[]string{"endpoints", "pod"}, "discovers no targets"}, "services": {[]string{"endpoints", "service"}, "discovers no targets"},
			"endpoints": {[]string{"endpoints"}, "find no targets"},
		},
	}
}

func kubeStateMetrics() operator {
	o := operator{
		account: probe.Account{Namespace: "metrics", Name: "kube-state-metrics"}, image: "kube-state-metrics/kube-state-metrics:v2.20.0",
		localFlags: func(at place) ([]string, error) {
			_, port, err := net.SplitHostPort(at.address)
			_, telemetryPort, telemetryErr := net.SplitHostPort(at.spareAddress)
			return []string{"--kubeconfig=" + at.kubeconfig, "--host=127.0.0.1", "--port=" + port, "--telemetry-host=127.0.0.1", "--telemetry-port=" + telemetryPort}, errors.Join(err, telemetryErr)
		},
		statusPath: "/metrics", parts: map[string]string{}, withoutList: map[string]effect{},
	}
	for resource, kind := range map[string]string{"pods": "Pod", "services": "Service", "configmaps": "ConfigMap", "secrets": "Secret", "ingresses": "Ingress"} {
		o.parts[resource] = "kube_" + strings.ToLower(kind) + `_info{namespace="NAME"`
		o.withoutList[resource] = effect{[]string{resource}, "exports no " + kind + " metrics"}
	}
	return o
}
