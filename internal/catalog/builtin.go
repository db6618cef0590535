package catalog

import (
	"bytes"
	"embed"
	"encoding/json"
	"slices"
	"sync"
)

// make generate writes the folder generated from shared.yaml and the folder profiles, and a test fails if it is stale. It holds
// the headings of all profiles, and each operator's profiles as lines of JSON. So a run decodes only those that it uses, and no YAML.
//
//go:embed generated
var embedded embed.FS

// Heading is what it takes to recognise a profile.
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
	data, err := embedded.ReadFile("generated/headings.json")
	if err != nil {
		return nil, err
	}
	var headings []Heading
	err = json.Unmarshal(data, &headings)
	return headings, err
}

// builtInEntries does not validate the profiles, since a test has.
func builtInEntries(shared func() ([]Operation, error)) ([]*entry, error) {
	headings, err := BuiltInHeadings()
	entries := make([]*entry, len(headings))
	for i, heading := range headings {
		entries[i] = &entry{Heading: heading, load: sync.OnceValues(func() (*Profile, error) {
			data, err := embedded.ReadFile("generated/" + heading.Operator + ".jsonl")
			if err != nil {
				return nil, err
			}
			profile := &Profile{}
			if err := json.Unmarshal(bytes.Split(data, []byte("\n"))[heading.Position], profile); err != nil {
				return nil, err
			}
			return profile, profile.include(shared)
		})}
	}
	return entries, err
}

func sharedOperations() ([]Operation, error) {
	data, err := embedded.ReadFile("generated/shared.json")
	if err != nil {
		return nil, err
	}
	var operations []Operation
	err = json.Unmarshal(data, &operations)
	return operations, err
}
