package cluster

import (
	"cmp"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// maxPlaces is far more objects than manifests have. It keeps the dump of a huge cluster small in memory.
const maxPlaces = 50_000

// places holds where the files have each object.
type places map[placeKey]report.Location

type placeKey struct{ kind, namespace, name string }

func (p places) add(object manifest.Object) {
	key := placeKey{object.Kind, object.Namespace, object.Name}
	// Charts give namespaces to cluster-scoped objects too, and operator-sdk writes a placeholder into every CSV.
	if strings.HasPrefix(object.Kind, "Cluster") {
		key.namespace = ""
	}
	place := report.Location{File: object.Source.File, Line: object.Source.Line}
	// Nobody can open a pipe again, but they can open the template that it came from.
	if place.File == manifest.Name(manifest.Stdin) && object.Source.Template != "" {
		place = report.Location{File: object.Source.Template, Line: 1}
	}
	if len(p) < maxPlaces {
		p[key] = place
	}
}

// Locate returns where the files have an object, given as "Kind namespace/name" or "Kind name", or nil.
// It does not know the objects of snapshots and of vendors' bundles, which nobody edits.
func (i *Inventory) Locate(title string) *report.Location {
	kind, name, _ := strings.Cut(title, " ")
	namespace := ""
	if before, after, found := strings.Cut(name, "/"); found {
		namespace, name = before, after
	}
	place := cmp.Or(i.places[placeKey{kind, namespace, name}], i.places[placeKey{kind, "", name}])
	if place.File == "" {
		return nil
	}
	return &place
}
