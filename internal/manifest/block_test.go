package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"
)

// agrees reports whether the fast conversion took the text. If it did, it must give what the library gives.
func agrees(t *testing.T, text []byte) bool {
	t.Helper()
	fast, sure := blockToJSON(text)
	if !sure {
		return false
	}
	var got, want any
	slow, err := yaml.YAMLToJSON(text)
	if err := errors.Join(err, json.Unmarshal(fast, &got), json.Unmarshal(slow, &want)); err != nil || !reflect.DeepEqual(got, want) && libraryAlwaysGives(slow, text) {
		t.Fatalf("%q\ngave %s\nwant %s (%v)", text, fast, slow, err)
	}
	return true
}

// libraryAlwaysGives is false for a mapping with two keys that JSON writes alike, such as 0 and "0". The library keeps one at random.
func libraryAlwaysGives(converted, text []byte) bool {
	for range 1000 {
		if again, _ := yaml.YAMLToJSON(text); !bytes.Equal(again, converted) {
			return false
		}
	}
	return true
}

func FuzzBlockToJSON(f *testing.F) {
	f.Add(" a:\n  - 0: b\n    \"0\": c\n")
	for _, value := range []string{
		"word", "yes", "No", "~", "null", "0", "010", "0x1F", "1e3", "1_000", "12:30", "2030-01-02", "10.0.0.1", "64Mi", "-1", "--flag=a", "a: b", "a #b", "'it''s'", `"a\tb"`, `"*"`, "'*'",
		"{a: 1}", "[a, b]", "|\n    one\n\n    two", ">-\n    one\n    two", "one\n    two", "\"one\n    two\"", "é", "!!str 1", "&a b", "a\tb", "- a", "",
	} {
		f.Add("  a: " + value + "\n  list:\n  - " + value + "\n  - b: " + value + "\n    c:\n      - d\n  e:\n    f: g\n")
	}
	f.Fuzz(func(t *testing.T, text string) {
		// These are the items that a list gives it.
		if strings.HasPrefix(text, " ") && !usesAliases([]byte(text)) && !regexp.MustCompile(`\n\S`).MatchString(text) {
			agrees(t, []byte(text))
		}
	})
}

func TestTheFastConversionOnRealInstalls(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(os.Getenv("RBACDOCTOR_UPSTREAM"), "*.yaml"))
	if len(files) == 0 {
		t.Skip("RBACDOCTOR_UPSTREAM does not name a folder of real installs")
	}
	documents, err := Read(files, nil)
	taken := 0
	for _, document := range documents {
		agrees(t, document.Text)
		data, jsonErr := document.JSON()
		asKubectl, yamlErr := yaml.JSONToYAML(data)
		if err = errors.Join(err, jsonErr, yamlErr); agrees(t, asKubectl) {
			taken++
		}
	}
	if err != nil || 10*taken < 9*len(documents) {
		t.Errorf("it takes %d of %d objects as kubectl prints them (%v)", taken, len(documents), err)
	}
}
