package catalog

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"
)

// YAML writes the profile in the order and style of the built-in ones.
func (p *Profile) YAML() ([]byte, error) {
	data, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	return toYAML(data)
}

// Excerpt is a part of a profile, to paste into one.
type Excerpt struct {
	Upstream   Upstream    `json:"upstream,omitzero"`
	Operations []Operation `json:"operations,omitempty"`
}

// YAML writes it as it would stand in a profile.
func (e Excerpt) YAML() ([]byte, error) {
	data, err := json.Marshal(e)
	if err != nil {
		return nil, err
	}
	return toYAML(data)
}

func toYAML(data []byte) ([]byte, error) {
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
