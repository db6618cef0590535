package catalog

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	yamlnode "go.yaml.in/yaml/v3"
	kubejson "sigs.k8s.io/json"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
)

const (
	profileKind = "Profile"
	// profileAPIVersion is the stored format's own, and does not follow the report's.
	profileAPIVersion = "rbacdoctor/v1"
)

// mistake is an error at a place in a profile, such as operations.2.severity.
type mistake struct {
	place  string
	reason string
}

func (m *mistake) Error() string { return m.reason }

func mistakeAt(place, format string, args ...any) error {
	return &mistake{place: place, reason: fmt.Sprintf(format, args...)}
}

func decodeProfile(document manifest.Document, shared func() ([]Operation, error)) (*Profile, error) {
	root, err := document.Node()
	if err != nil {
		return nil, err
	}
	// The version comes first: a newer format's unknown keys are no mistakes.
	for _, want := range [][2]string{{"kind", profileKind}, {"apiVersion", profileAPIVersion}} {
		if node := nodeAt(root, want[0]); node.Value != want[1] {
			return nil, document.Errorf(node.Line, "%s must be %s, not %q: pass a profile that this release reads (docs/profiles.md), or upgrade rbacdoctor", want[0], want[1], node.Value)
		}
	}
	if node, err := checkShape(root, reflect.TypeFor[Profile](), "the profile"); err != nil {
		return nil, document.Errorf(node.Line, "%w", err)
	}
	profile := &Profile{}
	if err := decode(document, profile); err != nil {
		return nil, err
	}
	err = cmp.Or(profile.include(shared), profile.validate())
	if placed := (*mistake)(nil); errors.As(err, &placed) {
		return nil, document.Errorf(nodeAt(root, placed.place).Line, "%w", err)
	}
	return profile, err
}

func decode(document manifest.Document, target any) error {
	data, err := document.JSON()
	if err != nil {
		return err
	}
	unknown, err := kubejson.UnmarshalStrict(data, target)
	if err := cmp.Or(err, errors.Join(unknown...)); err != nil {
		return document.Errorf(1, "%w", err)
	}
	return nil
}

// nodeAt follows a dotted path as far as it leads.
func nodeAt(node *yamlnode.Node, place string) *yamlnode.Node {
	for step := range strings.SplitSeq(place, ".") {
		if i, err := strconv.Atoi(step); err == nil && node.Kind == yamlnode.SequenceNode && i < len(node.Content) {
			node = node.Content[i]
			continue
		}
		found := false
		for i := 0; !found && node.Kind == yamlnode.MappingNode && i+1 < len(node.Content); i += 2 {
			if found = node.Content[i].Value == step; found {
				node = node.Content[i+1]
			}
		}
		if !found {
			break
		}
	}
	return node
}

// checkShape compares a node with the type that it will fill, so that a mistake gets its line.
func checkShape(node *yamlnode.Node, t reflect.Type, name string) (*yamlnode.Node, error) {
	node = cmp.Or(node.Alias, node)
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == reflect.TypeFor[Values]() && node.Kind == yamlnode.ScalarNode {
		t = t.Elem()
	}
	decodesItself := t.Kind() == reflect.Struct && reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
	switch kind := t.Kind(); {
	case node.Tag == "!!null" || decodesItself:
	case kind == reflect.Struct || kind == reflect.Map:
		if node.Kind != yamlnode.MappingNode {
			return node, fmt.Errorf("%s must be keys with values", name)
		}
		return checkKeys(node, t, name)
	case kind == reflect.Slice:
		if node.Kind != yamlnode.SequenceNode {
			return node, fmt.Errorf("%s must be a list: write it in [brackets]", name)
		}
		for _, item := range node.Content {
			if at, err := checkShape(item, t.Elem(), "an item of "+name); err != nil {
				return at, err
			}
		}
	case kind == reflect.String && node.Tag != "!!str":
		return node, fmt.Errorf("%s must be text: put one value in quotes", name)
	case kind == reflect.Bool && node.Tag != "!!bool":
		return node, fmt.Errorf("%s must be true or false", name)
	case (kind == reflect.Int32 || kind == reflect.Int64) && node.Tag != "!!int":
		return node, fmt.Errorf("%s must be a whole number", name)
	}
	return nil, nil
}

func checkKeys(node *yamlnode.Node, t reflect.Type, name string) (*yamlnode.Node, error) {
	fields, seen := fieldsOf(t), map[string]bool{}
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, valueType := node.Content[i], fields[node.Content[i].Value]
		switch {
		case key.Tag == "!!merge":
			continue
		case seen[key.Value]:
			return key, fmt.Errorf("the key %q is there twice: remove one", key.Value)
		case t.Kind() == reflect.Map:
			valueType = t.Elem()
		case valueType == nil:
			known := slices.Sorted(maps.Keys(fields))
			if near := spelling.Closest(key.Value, known); len(near) > 0 {
				return key, fmt.Errorf("unknown key %q in %s: did you mean %q?", key.Value, name, near[0])
			}
			return key, fmt.Errorf("unknown key %q in %s: the keys are %s", key.Value, name, strings.Join(known, ", "))
		}
		seen[key.Value] = true
		if at, err := checkShape(node.Content[i+1], valueType, key.Value); err != nil {
			return at, err
		}
	}
	return nil, nil
}

func fieldsOf(t reflect.Type) map[string]reflect.Type {
	if t.Kind() != reflect.Struct {
		return nil
	}
	fields := map[string]reflect.Type{}
	for field := range t.Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == "" {
			maps.Copy(fields, fieldsOf(field.Type))
		} else if name != "-" {
			fields[name] = field.Type
		}
	}
	return fields
}

// include replaces each included operation with the shared one.
func (p *Profile) include(loadShared func() ([]Operation, error)) error {
	for i := range p.Operations {
		op, place := &p.Operations[i], fmt.Sprint("operations.", i)
		if op.Include == "" {
			if op.With != nil {
				return mistakeAt(place+".with", "with belongs to an include: remove it")
			}
			continue
		}
		shared, err := loadShared()
		if err != nil {
			return err
		}
		var ids []string
		for j := range shared {
			ids = append(ids, shared[j].ID)
		}
		if !slices.Contains(ids, op.Include) {
			return mistakeAt(place+".include", "no shared operation is named %q: use one of %s", op.Include, strings.Join(ids, ", "))
		}
		base := &shared[slices.Index(ids, op.Include)]
		var pairs []string
		for key, value := range op.With {
			if _, known := base.With[key]; !known {
				return mistakeAt(place+".with."+key, "%s has no setting %q: remove it", op.Include, key)
			}
			pairs = append(pairs, "${"+key+"}", value)
		}
		for key, value := range base.With {
			pairs = append(pairs, "${"+key+"}", value) // The first pair for a key wins.
		}
		op.ID, op.Breaks, op.Severity = cmp.Or(op.ID, base.ID), cmp.Or(op.Breaks, base.Breaks), cmp.Or(op.Severity, base.Severity)
		op.Permanent = cmp.Or(op.Permanent, base.Permanent)
		if op.Rules == nil {
			op.Rules = fillIn(base.Rules, strings.NewReplacer(pairs...))
		}
		op.Include, op.With = "", nil
	}
	return nil
}

func fillIn(rules []Rule, with *strings.Replacer) []Rule {
	filled := slices.Clone(rules)
	for i, rule := range rules {
		filled[i].Namespace, filled[i].ResourceNames = with.Replace(rule.Namespace), nil
		for _, name := range rule.ResourceNames {
			if name = with.Replace(name); name != "" {
				filled[i].ResourceNames = append(filled[i].ResourceNames, name)
			}
		}
	}
	return filled
}
