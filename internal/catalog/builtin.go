package catalog

import (
	"embed"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/memo"
)

//go:embed shared.yaml index.json profiles
var embedded embed.FS

// Heading is what it takes to recognise a profile. index.json holds those of the built-in ones, so that a run
// parses only the profiles that it uses. make generate writes it, and a test fails if it is stale.
type Heading struct {
	Name string `json:"name"`
	// Operator is the name of the built-in profile's file, and Position its place among that file's documents.
	Operator string `json:"operator"`
	Position int    `json:"position,omitempty"`
	// Newest is the last release that it was checked against.
	Newest          string `json:"newest,omitempty"`
	Sidecar         bool   `json:"sidecar,omitempty"`
	HasStartupError bool   `json:"hasStartupError,omitempty"`
	Match           Match  `json:"match"`
}

func headingOf(p *Profile) Heading {
	h := Heading{Name: p.Name, Sidecar: p.Sidecar, Match: p.Match}
	if checked := parseVersions(p.Upstream.Checked); len(checked) > 0 {
		h.Newest = checked[len(checked)-1].String()
	}
	h.HasStartupError = slices.ContainsFunc(p.Operations, func(op Operation) bool { return op.RequiresObject != nil && op.RequiresObject.StartupError != "" })
	return h
}

// BuiltInHeadings returns the headings of the built-in profiles, file by file.
func BuiltInHeadings() ([]Heading, error) {
	data, err := embedded.ReadFile("index.json")
	if err != nil {
		return nil, err
	}
	var headings []Heading
	err = json.Unmarshal(data, &headings)
	return headings, err
}

func builtInEntries(shared func() ([]Operation, error)) ([]*entry, error) {
	headings, err := BuiltInHeadings()
	files := &memo.Map[string, []manifest.Document]{}
	entries := make([]*entry, len(headings))
	for i, heading := range headings {
		entries[i] = &entry{Heading: heading, load: sync.OnceValues(func() (*Profile, error) {
			documents, err := files.Get(heading.Operator, func() ([]manifest.Document, error) { return documentsOf(heading.Operator) })
			if err != nil {
				return nil, err
			}
			if heading.Position >= len(documents) {
				return nil, staleIndex(heading)
			}
			profile, err := decodeBuiltIn(documents[heading.Position], shared)
			if err == nil && profile.Name != heading.Name {
				err = staleIndex(heading)
			}
			return profile, err
		})}
	}
	return entries, err
}

func staleIndex(heading Heading) error {
	return fmt.Errorf("this build's index of profiles does not fit %s.yaml: run make generate, and build again", heading.Operator)
}

func documentsOf(operator string) ([]manifest.Document, error) {
	file := "profiles/" + operator + ".yaml"
	data, err := embedded.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return manifest.Split(file, data)
}

func sharedOperations() ([]Operation, error) {
	data, err := embedded.ReadFile("shared.yaml")
	if err != nil {
		return nil, err
	}
	var operations []Operation
	err = decode(manifest.Document{File: "shared.yaml", Line: 1, Text: data}, &operations)
	return operations, err
}
