package manifest

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

const (
	maxDepth = 200
	// maxAliasGrowth is how many times its own size a document may grow to by aliases.
	maxAliasGrowth = 30
)

// Node parses the document and keeps line numbers, which count from the document's first line.
func (d Document) Node() (*yamlnode.Node, error) {
	var root yamlnode.Node
	if err := yamlnode.Unmarshal(d.Text, &root); err != nil {
		return nil, d.yamlError(err)
	}
	if len(root.Content) == 0 {
		return nil, d.Errorf(1, "the document is empty")
	}
	budget := maxAliasGrowth * len(d.Text)
	if deep := measure(root.Content[0], 0, &budget); deep != nil && budget >= 0 {
		return nil, d.tooDeep(deep.Line)
	}
	if budget < 0 {
		return nil, d.Errorf(1, "its aliases expand to more than the limit of %d times its size: write the values out", maxAliasGrowth)
	}
	return root.Content[0], nil
}

// measure walks the node with aliases expanded. It stops, and returns the node that it is at,
// when it is too deep or the budget of bytes is spent.
func measure(node *yamlnode.Node, depth int, budget *int) *yamlnode.Node {
	*budget -= len(node.Value) + 1
	if node.Alias != nil {
		*budget -= 16 // Charge for the walk too, so that tiny values cannot make it long.
		return measure(node.Alias, depth+1, budget)
	}
	if depth > maxDepth || *budget < 0 {
		return node
	}
	for _, child := range node.Content {
		if stop := measure(child, depth+1, budget); stop != nil {
			return stop
		}
	}
	return nil
}

// JSON converts the document as kubectl would.
func (d Document) JSON() ([]byte, error) {
	// Aliases need the check of their size below.
	if d.Item > 0 && d.Text[0] == ' ' && !usesAliases(d.Text) {
		if data, sure := blockToJSON(d.Text); sure && !isTooDeep(data) {
			return data, nil
		}
	}
	data := bytes.TrimSpace(d.Text)
	// An item of a YAML list may only look like JSON.
	if !looksLikeJSON(data) || d.Text[0] == ' ' && !json.Valid(data) {
		if err := d.checkYAML(); err != nil {
			return nil, err
		}
		var err error
		if data, err = yaml.YAMLToJSON(d.Text); err != nil {
			return nil, d.yamlError(err)
		}
	}
	if isTooDeep(data) {
		return nil, d.tooDeep(1)
	}
	return data, nil
}

// checkYAML refuses what the conversion would silently lose, or choke on.
func (d Document) checkYAML() error {
	seen, number := map[string]bool{}, 0
	for line := range bytes.Lines(d.Text) {
		number++
		for _, key := range []string{"kind:", "rules:", "subjects:"} {
			if !bytes.HasPrefix(line, []byte(key)) {
				continue
			}
			if seen[key] {
				return d.Errorf(number, "%s is there twice, and only the last would count: put a line with --- between objects, or remove one", key)
			}
			seen[key] = true
		}
		if bytes.HasPrefix(line, []byte("Error: ")) || bytes.HasPrefix(line, []byte("Error from server")) {
			return d.Errorf(number, "this is an error message, not a manifest: %s", bytes.TrimSpace(line))
		}
	}
	if bytes.IndexByte(d.Text, '&') >= 0 && bytes.IndexByte(d.Text, '*') >= 0 {
		_, err := d.Node()
		return err
	}
	return nil
}

func (d Document) tooDeep(line int) error {
	return d.Errorf(line, "it is nested deeper than the limit of %d levels, which no Kubernetes object is: check the file", maxDepth)
}

func (d Document) yamlError(err error) error {
	if strings.Contains(err.Error(), "max depth") {
		return d.tooDeep(1)
	}
	// Braces in a quoted string are data; these stand where YAML expects a key or a value.
	if at := regexp.MustCompile(`(?m)^[^#"'\n]*\{\{`).FindIndex(d.Text); at != nil {
		return d.Unrendered(1 + bytes.Count(d.Text[:at[1]], []byte("\n")))
	}
	line, reason := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if match := regexp.MustCompile(`^line (\d+): (.*)`).FindStringSubmatch(reason); match != nil {
		line, _ = strconv.Atoi(match[1])
		reason = match[2]
	}
	if bytes.Contains(d.Text, []byte("kind: Secret")) {
		reason = "the parser's reason is left out, since it may quote a Secret"
	}
	return d.Errorf(line, "not valid YAML: %s; check the indentation and quotes there", reason)
}

// Unrendered returns the error for a template action at a line of the document.
func (d Document) Unrendered(line int) error {
	return d.Errorf(line, "this is an unrendered {{ template }}: run helm template first, and pass its output")
}

// isTooDeep reports whether JSON is nested deeper than maxDepth. Most objects have too few brackets for that.
func isTooDeep(data []byte) bool {
	if bytes.Count(data, []byte("{"))+bytes.Count(data, []byte("[")) <= maxDepth {
		return false
	}
	depth, inString := 0, false
	for i := 0; i < len(data) && depth <= maxDepth; i++ {
		switch c := data[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	return depth > maxDepth
}
