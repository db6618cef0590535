package manifest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const clean = `apiVersion: v1
kind: ServiceAccount
metadata: {name: app}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
`

func read(data string) (string, error) {
	documents, err := Read([]string{Stdin}, strings.NewReader(data))
	if err != nil {
		return "", err
	}
	objects, err := Objects(documents)
	var names []string
	for _, object := range objects {
		names = append(names, object.Kind+" "+object.Name)
	}
	return strings.Join(names, ", "), err
}

func zipped(data string) string {
	var out bytes.Buffer
	writer := gzip.NewWriter(&out)
	_, _ = io.WriteString(writer, data)
	_ = writer.Close()
	return out.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	encoded := func(order unicode.Endianness, bom unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, bom).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
		return text
	}
	const account, role = `{"apiVersion":"v1","kind":"ServiceAccount","metadata":{"name":"app"}}`, `{"metadata":{"name":"reader"}}`
	for name, data := range map[string]string{
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "BOM": "\ufeff" + clean, "gzip": zipped(clean), "code page": "# caf\xe9\n" + clean,
		"UTF-16": encoded(unicode.LittleEndian, unicode.UseBOM), "big-endian UTF-16": encoded(unicode.BigEndian, unicode.UseBOM), "both": zipped(encoded(unicode.LittleEndian, unicode.UseBOM)),
		"empty documents":     "---\n\n--- # Source\n# only a comment\n---\n" + clean + "...\n---\n",
		"helm's lines":        "WARNING: Kubernetes configuration file is group-readable. Location: x: y\nPulled: example/chart:1\n" + clean,
		"helm's dry run":      "NAME: x\nUSER-SUPPLIED VALUES:\nkind: {{ x }}\nHOOKS:\nMANIFEST:\n---\n" + clean + "NOTES:\n```\n---\napiVersion: v1\nkind: Pod\nmetadata: {name: example}\n```\n",
		"a code fence":        "Here it is: thanks: all\n```yaml\n" + clean + "```\nAnd then:\n```sh\nkubectl apply\n```\n",
		"indented":            "    " + strings.ReplaceAll(clean, "\n", "\n    "),
		"JSON lists":          `{"kind":"List","items":[` + account + "]}\n" + `{"apiVersion":"rbac.authorization.k8s.io/v1","kind":"RoleList","items":[` + role + "]}",
		"a YAML list":         "apiVersion: v1\nitems:\n# first\n- kind: ServiceAccount\n  metadata:\n    name: app\n-\n  kind: Role\n  metadata: {name: reader}\nkind: List\n",
		"a typed list":        "kind: List\nitems:\n  - {\"kind\": ServiceAccount, metadata: {name: app}}\n---\nitems:\n- metadata:\n    name: reader\nkind: RoleList\n",
		"a list with aliases": "kind: List\nitems:\n- kind: ServiceAccount\n  metadata: {name: app, labels: &id001 {a: b}}\n- kind: Role\n  metadata: {name: reader, labels: *id001}\n",
		"values":              "replicas: 1\n---\n" + clean,
	} {
		if got, err := read(data); err != nil || got != "ServiceAccount app, Role reader" {
			t.Errorf("%s: got %q (%v)", name, got, err)
		}
	}
}

func TestBadFilesGetThePlaceAndTheCause(t *testing.T) {
	bomb := "kind: X\na0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for data, want := range map[string]string{
		clean + "rules:\n- a: b\n c: d\n":                                                                       "not valid YAML",
		clean + "rules: {{ .Values.rules }}\n":                                                                  "line 8: this is an unrendered {{ template }}",
		"kind: Role\nmetadata:\n  name: \"{{ .Release.Name }}\"\n":                                              "line 3: this is an unrendered",
		strings.ReplaceAll(clean, "---\n", ""):                                                                  "line 5: kind: is there twice",
		"{\n\"kind\": \"Snapshot\",\n\"roles\": [":                                                              "line 3: the JSON ends early",
		"apiVersion: v1\nitems: []\n":                                                                           "may be truncated",
		"kind: List\nitems:\n- kind: Role\n- kind: Role\n  a: b\n   c: d\n":                                     "line 6, item 2 of the list: not valid YAML",
		"{\"kind\": \"List\", \"items\": [\n{},\n{\"kind\": \"Role\", \"metadata\": {\"name\": \"{{ x }}\"}}]}": "line 3, item 2 of the list",
		"apiVersion: v1\nitems:\n- kind: Role\n  metadata:\n":                                                   "may be truncated",
		"Error: chart not found\n":                                                                              "an error message, not a manifest",
		zipped(clean)[:40]:                                                                                      "gzip data is truncated",
		"PK\x03\x04":                                                                                            "zip archive",
		bomb:                                                                                                    "aliases expand",
		"kind: X\na: " + strings.Repeat("[", 300) + strings.Repeat("]", 300):                                    "nested deeper",
	} {
		if _, err := read(data); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "standard input") {
			t.Errorf("%.60q: got %v, want %q", data, err, want)
		}
	}
}

func TestADocumentKnowsItsTemplate(t *testing.T) {
	documents, err := Split("chart.yaml", []byte("---\n# Source: app/crds/all.yaml\n---\nkind: A\n---\nkind: B\n---\n# Source: app/templates/c.yaml\nkind: C\n"))
	if err != nil || len(documents) != 3 || documents[1].Template != "app/crds/all.yaml" || documents[2].Template != "app/templates/c.yaml" {
		t.Errorf("got %v and %+v", err, documents)
	}
}
