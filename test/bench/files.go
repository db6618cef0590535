package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"sigs.k8s.io/yaml"
)

// largeFiles measures what reads no cluster.
func (b *bench) largeFiles() {
	dir, err := os.MkdirTemp("", "rbacdoctor-bench-")
	b.check(err)
	defer func() { b.check(os.RemoveAll(dir)) }()
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		b.check(os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	sa := func(program, path string, flags ...string) []string {
		return append([]string{program, "sa", "team-0/app", "--from", path, "--fail-on", "never"}, flags...)
	}

	list := write("list.yaml", b.list(50e6, false))
	times := b.cpuTimes(5, sa(b.plugin, list), sa(b.released, list))
	b.row("a 50 MB YAML List, CPU against the last release", ratio(times[0], times[1]), "at most 0.33x")
	b.row("  its peak memory", b.memory(sa(b.plugin, list), nil), "at most 238 MiB")
	b.row("a 200 MB YAML List, peak memory", b.memory(sa(b.plugin, write("list.yaml", b.list(200e6, false))), nil), "at most 953 MiB")
	b.row("a 200 MB JSON List, peak memory", b.memory(sa(b.plugin, write("list.json", b.list(200e6, true))), nil), "at most 953 MiB")
	b.row("a bundle with 1 GiB of logs, peak memory", b.memory([]string{b.plugin, "explain", b.largeBundle(dir), "--fail-on", "never"}, nil), "at most 200 MiB")

	small, large := write("small.yaml", longRole(500)), write("large.yaml", longRole(2000))
	times = b.times(5, sa(b.plugin, large), sa(b.plugin, small))
	b.row("an unbound role of 2,000 rules, against 500", ratio(times[0], times[1]), "about 4x at most")
	needing := func(rules int) []string {
		needs := strings.Replace(longRole(rules), "elsewhere", "team-0", 1)
		held := write(fmt.Sprint("held-", rules), strings.ReplaceAll(needs, ", watch, update]", "]"))
		return sa(b.plugin, held, "--needs", write(fmt.Sprint("needs-", rules), needs))
	}
	times = b.times(5, needing(2000), needing(500))
	b.row("  one that lacks half of what --needs has", ratio(times[0], times[1]), "about 4x at most")
	scan := func(path string) []string { return []string{b.plugin, "scan", "--from", path, "--fail-on", "never"} }
	times = b.times(5, scan(write("large.yaml", brokenAccounts(500))), scan(write("small.yaml", brokenAccounts(125))))
	b.row("500 broken accounts in a namespace, against 125", ratio(times[0], times[1]), "about 4x at most")
	b.row("a role that multiplies out, peak memory", b.memory(sa(b.plugin, write("wide.yaml", wideRole())), nil), "bounded")
}

const team = `
- {apiVersion: v1, kind: ServiceAccount, metadata: {name: app, namespace: TEAM, uid: TEAM-1, creationTimestamp: "2030-01-02T03:04:05Z"}}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata: {name: app, namespace: TEAM, uid: TEAM-2, creationTimestamp: "2030-01-02T03:04:05Z", labels: {app: app}}
  rules:
  - {apiGroups: [""], resources: [pods, services, configmaps], verbs: [get, list, watch]}
  - {apiGroups: [apps], resources: [deployments], resourceNames: [TEAM], verbs: [get, update]}
  - {apiGroups: [TEAM.example.com], resources: [widgets, widgets/status], verbs: [get, list, watch, update]}
- apiVersion: rbac.authorization.k8s.io/v1
  kind: RoleBinding
  metadata: {name: app, namespace: TEAM, uid: TEAM-3, creationTimestamp: "2030-01-02T03:04:05Z", labels: {app: app}}
  roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: app}
  subjects: [{kind: ServiceAccount, name: app, namespace: TEAM}]
- apiVersion: apps/v1
  kind: Deployment
  metadata: {name: app, namespace: TEAM, uid: TEAM-4, creationTimestamp: "2030-01-02T03:04:05Z", labels: {app: app}}
  spec:
    replicas: 1
    selector: {matchLabels: {app: app}}
    template:
      metadata: {labels: {app: app}}
      spec:
        serviceAccountName: app
        containers:
        - {name: app, image: "example/app:1.0", args: [--port=8080], env: [{name: TEAM, value: TEAM}], ports: [{containerPort: 8080, protocol: TCP}], resources: {limits: {memory: 64Mi}}}
  status: {replicas: 1, readyReplicas: 1}
`

// list returns a List of about that size as kubectl prints it. The checks read every object in it, which is the worst case.
func (b *bench) list(size int, asJSON bool) string {
	compact, err := yaml.YAMLToJSON([]byte(team))
	block, blockErr := yaml.JSONToYAML(compact)
	opening, separator, closing := "apiVersion: v1\nitems:\n", "", "kind: List\n"
	if b.check(errors.Join(err, blockErr)); asJSON {
		var indented bytes.Buffer
		b.check(json.Indent(&indented, compact, "    ", "    "))
		block, opening, separator, closing = bytes.Trim(indented.Bytes(), "[]"), `{"apiVersion": "v1", "items": [`, ",", `], "kind": "List"}`
	}
	var items []string
	for length := 0; length < size; length += len(items[len(items)-1]) {
		items = append(items, strings.ReplaceAll(string(block), "TEAM", fmt.Sprint("team-", len(items))))
	}
	return opening + strings.Join(items, separator) + closing
}

// largeBundle writes one in troubleshoot.sh's layout, with a thousand logs.
func (b *bench) largeBundle(dir string) string {
	const logs = 1024
	file, err := os.Create(filepath.Join(dir, "bundle.tar.gz"))
	b.check(err)
	zipped, _ := gzip.NewWriterLevel(file, gzip.BestSpeed)
	packed := tar.NewWriter(zipped)
	add := func(name, text string) {
		b.check(packed.WriteHeader(&tar.Header{Name: "bundle/" + name, Size: int64(len(text)), Mode: 0o600}))
		_, err := io.WriteString(packed, text)
		b.check(err)
	}
	add("cluster-info/cluster_version.json", `{"string": "v1.34.3"}`)
	log := strings.Repeat(logBlock(), 1<<20/len(logBlock())+1)
	for i := range logs {
		add(fmt.Sprintf("cluster-resources/pods/logs/a/pod-%d/main.log", i), log)
	}
	b.check(errors.Join(packed.Close(), zipped.Close(), file.Close()))
	return file.Name()
}

// app returns an account with a Deployment, and a ClusterRole whose binding names a namespace.
func app(name, boundIn, rules string) string {
	return fmt.Sprintf(`---
{apiVersion: v1, kind: ServiceAccount, metadata: {namespace: team-0, name: %[1]s}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {namespace: team-0, name: %[1]s}, spec: {template: {spec: {serviceAccountName: %[1]s, containers: [{name: main, image: example/app}]}}}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: %[1]s}, rules: [%[3]s]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: %[1]s}, roleRef: {kind: ClusterRole, name: %[1]s}, subjects: [{kind: ServiceAccount, namespace: %[2]s, name: %[1]s}]}
`, name, boundIn, rules)
}

// numbered returns a list with commas, of a text with each number for its N.
func numbered(text string, count int) string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = strings.ReplaceAll(text, "N", fmt.Sprint(i))
	}
	return strings.Join(texts, ", ")
}

func longRole(rules int) string {
	return app("app", "elsewhere", numbered("{apiGroups: [gN.example.com], resources: [widgetsN], verbs: [get, list, watch, update]}", rules))
}

func brokenAccounts(count int) string {
	var all strings.Builder
	for i := range count {
		all.WriteString(app(fmt.Sprint("app-", i), "elsewhere", `{apiGroups: [""], resources: [pods, secrets], verbs: [get, list, watch]}`))
	}
	return all.String()
}

func wideRole() string {
	return app("app", "team-0", fmt.Sprintf("{apiGroups: [%s], resources: [%s], verbs: [get, list, watch]}", numbered("gN.example.com", 5000), numbered("widgetsN", 7500)))
}
