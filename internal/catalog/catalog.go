package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/spelling"
)

// Catalog is a set of profiles. It is safe for concurrent use.
type Catalog struct {
	entries []*entry
}

// entry is a profile's heading, and the way to get the rest.
type entry struct {
	Heading
	load func() (*Profile, error)
}

// Load returns the built-in profiles and the user's, which win over built-in ones of the same name.
func Load(own []manifest.Document) (*Catalog, error) {
	byName := map[string]*entry{}
	shared := sync.OnceValues(sharedOperations)
	for _, document := range own {
		profile, err := decodeProfile(document, shared)
		if err != nil {
			return nil, err
		}
		if byName[profile.Name] != nil {
			return nil, document.Errorf(1, "a second profile is named %q: rename or remove one", profile.Name)
		}
		byName[profile.Name] = &entry{Heading: headingOf(profile), load: func() (*Profile, error) { return profile, nil }}
	}
	builtIn, err := builtInEntries(shared)
	if err != nil {
		return nil, err
	}
	for _, e := range builtIn {
		if byName[e.Name] == nil {
			byName[e.Name] = e
		}
	}
	catalog := &Catalog{}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		catalog.entries = append(catalog.entries, byName[name])
	}
	return catalog, nil
}

// Names returns the profiles' names, sorted.
func (c *Catalog) Names() []string {
	names := make([]string, len(c.entries))
	for i, e := range c.entries {
		names[i] = e.Name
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
func (c *Catalog) Profiles() ([]*Profile, error) {
	return c.loadEach(func(*Heading) bool { return true })
}

// WithStartupErrors returns the profiles that have a startupError, without loading the rest.
func (c *Catalog) WithStartupErrors() ([]*Profile, error) {
	return c.loadEach(func(h *Heading) bool { return h.HasStartupError })
}

// Search returns the profiles that have the word, in any case, in their name, operator, repository, summary or images.
func (c *Catalog) Search(word string) ([]*Profile, error) {
	all, err := c.Profiles()
	if err != nil {
		return nil, err
	}
	var found []*Profile
	for i, p := range all {
		texts := append([]string{p.Name, c.entries[i].Operator, p.Upstream.Repository, p.Summary}, p.Match.Images...)
		if strings.Contains(strings.ToLower(strings.Join(texts, "\n")), strings.ToLower(word)) {
			found = append(found, p)
		}
	}
	return found, nil
}

func (c *Catalog) loadEach(wanted func(*Heading) bool) ([]*Profile, error) {
	var profiles []*Profile
	for _, e := range c.entries {
		if wanted(&e.Heading) {
			profile, err := e.load()
			if err != nil {
				return nil, err
			}
			profiles = append(profiles, profile)
		}
	}
	return profiles, nil
}
