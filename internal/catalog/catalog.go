package catalog

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
)

//go:embed shared.yaml profiles
var embedded embed.FS

// Catalog is a set of profiles. It is safe for concurrent use.
type Catalog struct {
	entries []*entry
}

// entry defers a built-in profile's operations, which are most of the catalog, until they are used.
type entry struct {
	head *Profile
	load func() (*Profile, error)
	text []byte
}

// Load returns the built-in profiles and the user's, which win over built-in ones of the same name.
func Load(own []manifest.Document) (*Catalog, error) {
	shared, err := sharedOperations()
	if err != nil {
		return nil, err
	}
	byName := map[string]*entry{}
	for _, document := range own {
		profile, err := decodeProfile(document, shared)
		if err != nil {
			return nil, err
		}
		if byName[profile.Name] != nil {
			return nil, document.Errorf(1, "a second profile is named %q: rename or remove one", profile.Name)
		}
		byName[profile.Name] = &entry{head: profile, text: document.Text, load: func() (*Profile, error) { return profile, nil }}
	}
	builtIn, err := builtInDocuments()
	if err != nil {
		return nil, err
	}
	for _, document := range builtIn {
		headText := document
		if end := bytes.Index(document.Text, []byte("\nmatch:")); end >= 0 {
			headText.Text = document.Text[:end+topLevelEnd(document.Text[end+1:])+1]
		}
		head := &Profile{}
		if err := decode(headText, head); err != nil {
			return nil, err
		}
		if byName[head.Name] == nil {
			byName[head.Name] = &entry{head: head, text: document.Text, load: sync.OnceValues(func() (*Profile, error) { return decodeBuiltIn(document, shared) })}
		}
	}
	catalog := &Catalog{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		catalog.entries = append(catalog.entries, byName[name])
	}
	return catalog, nil
}

// topLevelEnd returns the length of the top-level key that text starts with, with its indented lines.
func topLevelEnd(text []byte) int {
	end := 0
	for line := range bytes.Lines(text) {
		if end > 0 && line[0] != ' ' && line[0] != '#' && line[0] != '\n' {
			break
		}
		end += len(line)
	}
	return end
}

func builtInDocuments() ([]manifest.Document, error) {
	files, err := fs.Glob(embedded, "profiles/*.yaml")
	if err != nil {
		return nil, err
	}
	var documents []manifest.Document
	for _, file := range files {
		data, err := embedded.ReadFile(file)
		if err != nil {
			return nil, err
		}
		line := 1
		for text := range bytes.SplitSeq(data, []byte("\n---\n")) {
			documents = append(documents, manifest.Document{File: file, Line: line, Text: text})
			line += bytes.Count(text, []byte("\n")) + 2
		}
	}
	return documents, nil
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

// Names returns the profiles' names, sorted.
func (c *Catalog) Names() []string {
	names := make([]string, len(c.entries))
	for i, e := range c.entries {
		names[i] = e.head.Name
	}
	return names
}

// Profile returns the profile of that name.
func (c *Catalog) Profile(name string) (*Profile, error) {
	if i := slices.Index(c.Names(), name); i >= 0 {
		return c.entries[i].load()
	}
	hint := "kubectl rbacdoctor catalog list shows them all"
	if near := spelling.Closest(name, c.Names()); len(near) > 0 {
		hint = "did you mean " + strings.Join(near, " or ") + "? " + hint
	}
	return nil, fmt.Errorf("no profile is named %q: %s", name, hint)
}

// Profiles returns every profile, sorted by name.
func (c *Catalog) Profiles() ([]*Profile, error) { return c.mentioning("") }

// WithStartupErrors returns the profiles that may have a startupError, without loading the rest.
func (c *Catalog) WithStartupErrors() ([]*Profile, error) { return c.mentioning("startupError") }

func (c *Catalog) mentioning(word string) ([]*Profile, error) {
	var profiles []*Profile
	for _, e := range c.entries {
		if bytes.Contains(e.text, []byte(word)) {
			profile, err := e.load()
			if err != nil {
				return nil, err
			}
			profiles = append(profiles, profile)
		}
	}
	return profiles, nil
}
