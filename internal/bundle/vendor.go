package bundle

import (
	_ "embed"
	"regexp"
	"strings"

	"sigs.k8s.io/yaml"
)

//go:embed vendors.yaml
var vendorsYAML []byte

// vendor is the layout of one kind of bundle.
type vendor struct {
	Name string
	// Marker matches the path of a file that only this kind has, below its root.
	Marker pattern
	// OpenShift means that only that distribution has such bundles.
	OpenShift bool
	// LacksObjects and LacksLogs say what this kind does not hold.
	LacksObjects, LacksLogs string
	// WritesNull means that it writes "null" for an empty string or a null.
	WritesNull bool
	// OmitsEmptyLists means that a namespace which was collected has no file for a kind of which it has none.
	OmitsEmptyLists bool
	Rules           []rule
}

// rule says what the files at a path hold. The path's groups name a resource with its group, a namespace and a pod.
type rule struct {
	Path  pattern
	Holds content
	// Pattern finds facts in the text. See noteFacts for its groups.
	Pattern pattern
}

type content string

const (
	// objects is some objects of a resource, and list all of those in a namespace or the cluster.
	objects   content = "objects"
	list      content = "list"
	discovery content = "discovery"
	facts     content = "facts"
	log       content = "log"
	// complaints is the collector's own errors.
	complaints content = "complaints"
	// output is what a command of the collector printed, or else its error.
	output content = "output"
)

// pattern is a regular expression that is compiled when the layouts are read.
type pattern struct {
	anywhere, whole, belowRoot *regexp.Regexp
}

func (p *pattern) UnmarshalText(text []byte) (err error) {
	if p.anywhere, err = regexp.Compile(string(text)); err == nil {
		p.whole, p.belowRoot = regexp.MustCompile("^(?:"+string(text)+")$"), regexp.MustCompile("^((?:.*/)??)(?:"+string(text)+")$")
	}
	return err
}

// groups returns the named groups of a match that are not empty.
func groups(expression *regexp.Regexp, match []string) map[string]string {
	named := map[string]string{}
	for i, name := range expression.SubexpNames() {
		if name != "" && match[i] != "" {
			named[name] = match[i]
		}
	}
	return named
}

// vendors decodes the layouts. They are embedded, and a test decodes them, so that cannot fail.
func vendors() []vendor {
	var all []vendor
	_ = yaml.UnmarshalStrict(vendorsYAML, &all)
	return all
}

// roots maps the folders at which bundles start to their vendors. A folder ends in a slash, but for the top one, which is "".
type roots map[string]*vendor

// note adds the root that a path is a marker of, if any.
func (r roots) note(all []vendor, path string) {
	for i := range all {
		if match := all[i].Marker.belowRoot.FindStringSubmatch(path); match != nil {
			r[match[1]] = &all[i]
			return
		}
	}
}

// of returns the vendor of the innermost bundle that holds a path, or nil, and the path below its root.
func (r roots) of(path string) (*vendor, string) {
	for end := len(path); end > 0; {
		if end = strings.LastIndexByte(path[:end], '/'); r[path[:end+1]] != nil {
			return r[path[:end+1]], path[end+1:]
		}
	}
	return nil, path
}

// ruleFor returns the zero rule for a file that no check reads.
func (v *vendor) ruleFor(path string) (rule, map[string]string) {
	for _, r := range v.Rules {
		if match := r.Path.whole.FindStringSubmatch(path); match != nil {
			return r, groups(r.Path.whole, match)
		}
	}
	return rule{}, nil
}
