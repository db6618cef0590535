package bundle

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// objectFile says how to read a file of objects.
type objectFile struct {
	// strict stops at the first fault, as for a file that the user has named.
	strict bool
	// collected marks a file of a vendor's bundle, and isList one that holds all of a scope.
	collected, isList bool
	implied           schema.GroupVersionKind
	// linesBefore is for a text that is part of a file.
	linesBefore int
}

// readObjects takes in the objects that the checks read. A broken one does not keep it from the rest.
func (r *reader) readObjects(name string, data []byte, file objectFile) error {
	// Only a fault needs this, but by then the text is gone.
	var mentioned []string
	if !file.strict {
		mentioned = r.resourcesMentioned(data)
	}
	documents, firstErr := manifest.Split(name, data)
	for i := range documents {
		documents[i].Line += file.linesBefore
	}
	found := false
	for object, err := range (manifest.Selection{Implied: file.implied, Wants: r.wants}).Each(documents) {
		if err == nil {
			found, err = true, r.add(object, file)
		}
		if firstErr = cmp.Or(firstErr, err); firstErr != nil && file.strict {
			break
		}
	}
	switch {
	case file.strict || firstErr == nil && (found || file.collected):
		return firstErr
	case firstErr == nil:
		return errUnrelated
	case file.isList:
		return brokenFile{firstErr, report.NotKnown}
	}
	for _, resource := range mentioned {
		r.objects.Damaged(resource)
	}
	switch {
	case file.collected:
		return brokenFile{firstErr, report.NotKnown}
	case len(mentioned) > 0:
		return brokenFile{firstErr, report.Unanswered}
	}
	return brokenFile{err: firstErr}
}

// wants takes any case, so that a misspelt kind gets its error. It never takes Secrets.
func (r *reader) wants(kind string) bool {
	_, isRead := r.kinds[strings.TrimSuffix(strings.ToLower(kind), "s")+"s"]
	return isRead || kind == cluster.SnapshotKind || strings.HasSuffix(kind, "List")
}

func (r *reader) add(object manifest.Object, file objectFile) error {
	switch {
	case object.Kind == eventKind:
		return r.readEvent(object, file.collected)
	case file.collected:
		return r.objects.AddCollected(object)
	}
	r.hasObjects = true
	return r.objects.Add(object)
}

// resourcesMentioned returns those whose kind the text gives.
func (r *reader) resourcesMentioned(data []byte) []string {
	var resources []string
	for _, rest, found := bytes.Cut(data, []byte("kind")); found; _, rest, found = bytes.Cut(rest, []byte("kind")) {
		value := bytes.TrimLeft(rest, `": `)
		value = value[:max(bytes.IndexFunc(value[:min(len(value), 64)], func(r rune) bool { return !unicode.IsLetter(r) }), 0)]
		resource := strings.ToLower(strings.TrimSuffix(string(value), "List")) + "s"
		if _, isRead := r.kinds[resource]; isRead && resource != "events" {
			resources = distinct.Append(resources, resource)
		}
	}
	return resources
}
