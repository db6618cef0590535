package manifest

import (
	"bytes"
	"iter"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	kubejson "k8s.io/apimachinery/pkg/util/json"
)

// Selection says which objects to take from documents. The zero value takes all.
type Selection struct {
	// Implied is the type of an object that names none, as in a bare array.
	Implied schema.GroupVersionKind
	// Wants picks the kinds. A list's other items are not even parsed, nor are bulky fields that no check reads.
	Wants func(kind string) bool
}

// Objects returns all objects in the documents.
func Objects(documents []Document) ([]Object, error) {
	var objects []Object
	for object, err := range (Selection{}).Each(slices.Clone(documents)) {
		if err != nil {
			return nil, err
		}
		objects = append(objects, object)
	}
	return objects, nil
}

// Each yields the objects in the documents, with lists flattened, and an error in the place of one that is broken.
// It passes over documents that are no objects, such as a chart's values. It empties the documents as it goes, so
// that a large file is freed while its objects are made.
func (s Selection) Each(documents []Document) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) { s.each(documents, yield) }
}

func (s Selection) each(documents []Document, yield func(Object, error) bool) bool {
	for i := range documents {
		object, items, err := s.open(documents[i])
		documents[i] = Document{}
		if err != nil || object.Kind != "" && items == nil {
			if (err != nil || s.wants(object.Kind)) && !yield(object, err) {
				return false
			}
			continue
		}
		ofItems := s
		if kind := strings.TrimSuffix(object.Kind, "List"); kind != "" {
			ofItems.Implied = object.GroupVersion().WithKind(kind)
		}
		if !ofItems.each(items, yield) {
			return false
		}
	}
	return true
}

func (s Selection) wants(kind string) bool { return s.Wants == nil || s.Wants(kind) }

// open returns a document's object. For a list it returns only the type, and the items, which are then not nil.
func (s Selection) open(d Document) (Object, []Document, error) {
	if rest, items, isList := s.cutYAMLList(d); isList {
		list, _, err := s.parse(rest)
		if err != nil || strings.HasSuffix(list.Kind, "List") {
			return Object{GroupVersionKind: list.GroupVersionKind}, items, err
		}
	}
	if s.Wants != nil && d.Item == 0 && !looksLikeJSON(d.Text) && !usesAliases(d.Text) {
		d.Text = withoutBulk(d.Text)
	}
	object, hasItems, err := s.parse(d)
	if err != nil || !hasItems || !strings.HasSuffix(object.Kind, "List") {
		return object, nil, err
	}
	return Object{GroupVersionKind: object.GroupVersionKind}, cutJSONList(d, object.JSON), nil
}

// listItems notes what the key items holds, and copies none of it.
type listItems struct{ present, isList bool }

func (l *listItems) UnmarshalJSON(data []byte) error {
	l.present, l.isList = true, data[0] == '[' || data[0] == 'n'
	return nil
}

// parse gives an object with no kind for a document that is none.
func (s Selection) parse(d Document) (object Object, hasItems bool, err error) {
	data, err := d.JSON()
	if err != nil {
		return Object{}, false, err
	}
	var head struct {
		APIVersion string `json:"apiVersion"`
		Kind       string `json:"kind"`
		Metadata   *struct {
			Name      string `json:"name"`
			Namespace string `json:"namespace"`
			UID       string `json:"uid"`
		} `json:"metadata"`
		Items listItems `json:"items"`
	}
	switch {
	case bytes.HasPrefix(data, []byte("[")):
		head.Kind, head.Items.isList = "List", true
	case !bytes.HasPrefix(data, []byte("{")):
		return Object{}, false, nil
	default:
		// What does not decode here is of an unknown kind, or fails again when it is decoded whole.
		_ = kubejson.Unmarshal(data, &head)
	}
	object = Object{JSON: data, Source: d, Listed: d.Item > 0}
	switch {
	case head.Kind != "":
		object.GroupVersionKind, object.APIVersion = schema.FromAPIVersionAndKind(head.APIVersion, head.Kind), head.APIVersion
	case s.Implied.Kind != "" && head.Metadata != nil && !head.Items.present:
		object.GroupVersionKind, object.APIVersion = s.Implied, s.Implied.GroupVersion().String()
	case head.APIVersion != "" && head.Metadata != nil || head.Items.present:
		return Object{}, false, d.Errorf(1, "the object has no kind, so the file may be truncated: save or copy it again")
	}
	if meta := head.Metadata; meta != nil && object.Kind != "" {
		object.Namespace, object.Name, object.FromCluster = meta.Namespace, meta.Name, meta.UID != ""
	}
	return object, head.Items.isList, object.CheckRendered(object.Name, object.Namespace)
}
