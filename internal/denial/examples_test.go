package denial

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"
)

// example is an error text re-created from a public report. Its expected denials are model-labelled.
type example struct {
	ID     string
	Input  string
	Expect []map[string]json.RawMessage
}

func examples(t testing.TB) []example {
	t.Helper()
	data, err := os.ReadFile("testdata/denials.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var all []example
	for line := range bytes.Lines(data) {
		var e example
		if err := json.Unmarshal(line, &e); err != nil {
			t.Fatal(err)
		}
		all = append(all, e)
	}
	return all
}

func scan(t testing.TB, text string) Result {
	t.Helper()
	scanner := NewScanner([]string{"failed to get cluster role with suffix webhook"})
	found, err := scanner.Scan("", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func decoded(data []byte) (value any) {
	_ = json.Unmarshal(data, &value)
	return value
}

func TestExamples(t *testing.T) {
	for _, e := range examples(t) {
		t.Run(e.ID, func(t *testing.T) {
			result := scan(t, e.Input)
			if len(result.Denials) != len(e.Expect) {
				t.Fatalf("got %d denials, want %d: %+v", len(result.Denials), len(e.Expect), result.Denials)
			}
			if len(e.Expect) == 0 && len(result.Hints) == 0 {
				t.Error("got no hint")
			}
			for i, want := range e.Expect {
				var got map[string]json.RawMessage
				data, _ := json.Marshal(result.Denials[i].Denial)
				_ = json.Unmarshal(data, &got)
				for key, value := range want {
					if !reflect.DeepEqual(decoded(got[key]), decoded(value)) {
						t.Errorf("denial %d: %s is %s, want %s", i, key, got[key], value)
					}
				}
			}
		})
	}
}
