package catalog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"
	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// Draft returns a working profile that needs the checks, with an operation for each API group.
func Draft(account probe.Account, checks []probe.Check, templates []*corev1.PodTemplateSpec) *Profile {
	profile := &Profile{
		APIVersion: profileAPIVersion, Kind: profileKind, Name: account.Name,
		Summary: "Drafted from what the manifests grant " + account.String() + ".",
		Match:   Match{Accounts: []string{account.Name}},
	}
	if account.Name == "default" {
		profile.Name, profile.Match.Accounts = account.Namespace, []string{account.String()}
	}
	for _, template := range templates {
		for i := range template.Spec.Containers {
			repository, _ := SplitImage(template.Spec.Containers[i].Image)
			segments := strings.Split(repository, "/")
			if len(segments) > 1 && strings.ContainsAny(segments[0], ".:") {
				segments = segments[1:]
			}
			// kubebuilder's sidecar would make the profile match every operator that has it.
			if image := strings.Join(segments[max(len(segments)-2, 0):], "/"); image != "" && !strings.HasSuffix(image, "kube-rbac-proxy") {
				profile.Match.Images = slices.Compact(append(profile.Match.Images, image))
				break
			}
		}
	}

	byGroup := map[string][]probe.Check{}
	var groups []string
	for _, check := range checks {
		group := cmp.Or(strings.ReplaceAll(check.Group, "*", "any-group"), "core")
		if check.Path != "" {
			group = "paths"
		}
		if byGroup[group] == nil {
			groups = append(groups, group)
		}
		byGroup[group] = append(byGroup[group], check)
	}
	for _, group := range groups {
		op := Operation{ID: group, Breaks: fmt.Sprintf("It loses rights on %s that its manifests grant it.", group), Severity: report.Error}
		for _, scoped := range rbac.Rules(byGroup[group]) {
			for _, rule := range scoped.Rules {
				namespace := scoped.Namespace
				if namespace == account.Namespace {
					namespace = "${" + namespaceSetting + "}"
				}
				op.Rules = append(op.Rules, Rule{PolicyRule: rule, Namespace: namespace})
			}
		}
		profile.Operations = append(profile.Operations, op)
	}
	return profile
}

// YAML writes the profile in the order and style of the built-in ones.
func (p *Profile) YAML() ([]byte, error) {
	data, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	var root yamlnode.Node
	if err := yamlnode.Unmarshal(data, &root); err != nil {
		return nil, err
	}
	restyle(&root, "")
	var out bytes.Buffer
	encoder := yamlnode.NewEncoder(&out)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	if err := encoder.Encode(&root); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// restyle puts each rule, and each list of words, on one line.
func restyle(node *yamlnode.Node, parent string) {
	keepQuotes := node.Kind == yamlnode.ScalarNode && slices.Contains([]string{"y", "n", "yes", "no", "on", "off"}, strings.ToLower(node.Value))
	words := node.Kind == yamlnode.SequenceNode && (len(node.Content) == 0 || node.Content[0].Kind == yamlnode.ScalarNode)
	if !keepQuotes && !words && (node.Kind != yamlnode.MappingNode || parent != "rules") {
		node.Style = 0
	}
	for i, child := range node.Content {
		if node.Kind == yamlnode.MappingNode && i%2 == 1 {
			parent = node.Content[i-1].Value
		}
		restyle(child, parent)
	}
}
