package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	corev1 "k8s.io/api/core/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/test/golden"
)

func builtIn(t *testing.T) *Catalog {
	t.Helper()
	catalog, err := Load(nil)
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

// builtInFiles returns the documents of each operator's file, in the order of the files' names.
func builtInFiles(t *testing.T) (operators []string, documents map[string][]manifest.Document) {
	t.Helper()
	files, err := os.ReadDir("profiles")
	documents = map[string][]manifest.Document{}
	for _, file := range files {
		operator := strings.TrimSuffix(file.Name(), ".yaml")
		var readErr error
		documents[operator], readErr = manifest.Read([]string{"profiles/" + file.Name()}, nil)
		operators, err = append(operators, operator), errors.Join(err, readErr)
	}
	if err != nil {
		t.Fatal(err)
	}
	return operators, documents
}

func TestTheGeneratedFilesAreCurrent(t *testing.T) {
	files, err := manifest.Read([]string{"shared.yaml"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var shared []Operation
	sharedJSON, err := files[0].JSON()
	if err := errors.Join(err, decode(files[0], &shared)); err != nil {
		t.Fatal(err)
	}
	golden.Check(t, "generated/shared.json", string(sharedJSON)+"\n")

	operators, documents := builtInFiles(t)
	var lines []string
	seen := map[string]bool{}
	for _, operator := range operators {
		var profiles bytes.Buffer
		for position, document := range documents[operator] {
			profile, err := decodeProfile(document, func() ([]Operation, error) { return shared, nil })
			if err != nil {
				t.Fatal(err)
			}
			if upstream := profile.Upstream; seen[profile.Name] || profile.Summary == "" || upstream.Repository == "" || upstream.Versions == "" && len(upstream.Checked) > 0 {
				t.Errorf("%s is there twice, or lacks summary, upstream.repository or upstream.versions", profile.Name)
			}
			heading := headingOf(profile)
			heading.Operator, heading.Position, seen[profile.Name] = operator, position, true
			line, err := json.Marshal(heading)
			whole, wholeErr := document.JSON()
			if err := errors.Join(err, wholeErr); err != nil {
				t.Fatal(err)
			}
			lines = append(lines, string(line))
			profiles.Write(append(whole, '\n'))
		}
		golden.Check(t, "generated/"+operator+".jsonl", profiles.String())
	}
	golden.Check(t, "generated/headings.json", "[\n"+strings.Join(lines, ",\n")+"\n]\n")
}

func TestBuiltInProfilesFitTheSchema(t *testing.T) {
	profileSchema, err := jsonschema.NewCompiler().Compile("../../docs/schema/profile.json")
	if err != nil {
		t.Fatal(err)
	}
	_, documents := builtInFiles(t)
	for _, document := range slices.Concat(slices.Collect(maps.Values(documents))...) {
		data, _ := document.JSON()
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
		if err := errors.Join(err, profileSchema.Validate(value)); err != nil {
			t.Errorf("%s, line %d: %v", document.File, document.Line, err)
		}
		if bytes.Contains(data, []byte("updatepsa")) {
			t.Errorf("%s names a Rancher verb: use an action", document.File)
		}
	}
}

func own(text string) (*Catalog, error) {
	documents, err := manifest.Split("own.yaml", []byte(text))
	if err != nil {
		return nil, err
	}
	return Load(documents)
}

func TestEveryProfileSurvivesBeingPrinted(t *testing.T) {
	profiles, err := builtIn(t).Profiles()
	if err != nil {
		t.Fatal(err)
	}
	for _, profile := range profiles {
		printed, _ := profile.YAML()
		again, err := decodeProfile(manifest.Document{File: profile.Name, Line: 1, Text: printed}, sharedOperations)
		if err != nil {
			t.Fatal(err)
		}
		if reprinted, _ := again.YAML(); !bytes.Equal(printed, reprinted) {
			t.Errorf("%s changes when it is printed and read", profile.Name)
		}
	}
}

const widget = `# A comment.
apiVersion: rbacdoctor/v1
kind: Profile
name: widget
upstream: {versions: ">=1.0.0 <3.0.0", checked: ["1.0.0", "2.0.0"]}
match: {images: [acme/widget], accounts: [widget]}
settings:
  watched: {flags: [--namespace], env: WATCHED, assumed: "${namespace}"}
operations:
- id: watch
  breaks: It sees nothing.
  severity: error
  rules:
  - {apiGroups: [""], resources: [pods], verbs: [list], namespace: "${watched}"}
- {include: leader-election, with: {lease: lock}, versions: ">=2.0.0"}
`

func TestAMistakeGetsItsLine(t *testing.T) {
	for _, c := range [][3]string{
		{"  severity:", "  severty:", `line 12: unknown key "severty" in an item of operations: did you mean "severity"?`},
		{"severity: error", "severity: fatal", "line 12: severity must be error, warning or info"},
		{"verbs: [list]", "verbs: list", "line 14: verbs must be a list"},
		{`apiGroups: [""], `, "", "line 14: the rule needs apiGroups"},
		{"${watched}", "${wached}", `line 14: no setting is named "wached"`},
		{"  breaks: It sees nothing.\n", "", "line 10: operation watch has no breaks"},
		{"leader-election", "election", "line 15: no shared operation"},
		{">=2.0.0", "two", "line 15: \"two\" is not a version range"},
		{"verbs: [list],", "verbs: [list], versions: new,", "line 14: \"new\" is not a version range"},
		{"name: widget", "name: widget\nneedsNothing: true", "line 5: a profile with needsNothing has no operations"},
		{"rbacdoctor/v1", "rbacdoctor/v2", "line 2: apiVersion must be rbacdoctor/v1"},
	} {
		if _, err := own(strings.Replace(widget, c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), "own.yaml, "+c[2]) {
			t.Errorf("%q: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestOperationsFollowTheInstall(t *testing.T) {
	catalog, err := own(widget)
	if err != nil {
		t.Fatal(err)
	}
	ownNamespace := corev1.EnvVar{Name: "NS", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.namespace"}}}
	for want, container := range map[string]corev1.Container{
		"1.2.0: error []":                        {Image: "mirror:5000/cache/acme/widget:v1.2.0@sha256:00"},
		"2.1.0-ubi: error [a b] error [ops ops]": {Image: "mirror/acme-widget:2.1.0-ubi", Args: []string{"--namespace=a,b"}},
		"1.0.0: error [a ops]":                   {Image: "mirror/widget:1.0.0", Args: []string{"-namespace", "a", "--namespace=$(NS)"}, Env: []corev1.EnvVar{ownNamespace}},
		"1.0.1: error [c]":                       {Image: "acme/widget:1.0.1", Env: []corev1.EnvVar{{Name: "WATCHED", Value: "c"}}},
		"1.0.2: error [ops]":                     {Image: "acme/widget:1.0.2", Env: []corev1.EnvVar{{Name: "WATCHED", ValueFrom: &corev1.EnvVarSource{}}}},
		"3.0.0: error [] warning [ops ops]":      {Image: "acme/widget:3.0.0"},
		": error [] warning [ops ops]":           {Image: "acme/widget:latest"},
		": error [ops] warning [ops ops]":        {Image: "acme/notwidget:1.0.0"},
	} {
		account := probe.Account{Namespace: "ops", Name: "widget"}
		recognitions, err := catalog.Recognise(Clues{Account: account, Templates: []*corev1.PodTemplateSpec{{Spec: corev1.PodSpec{Containers: []corev1.Container{{Image: "sidecar:9.9"}, container}}}}})
		if err != nil || len(recognitions) != 1 {
			t.Fatalf("%s: got %v (%v)", container.Image, recognitions, err)
		}
		got := recognitions[0].Version + ":"
		for _, op := range recognitions[0].Operations(Install{Account: account}) {
			var namespaces []string
			for _, rule := range op.Rules {
				namespaces = append(namespaces, rule.Namespace)
			}
			got += fmt.Sprint(" ", op.Severity, " ", namespaces)
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", container.Image, got, want)
		}
	}
}
