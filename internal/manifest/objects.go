package manifest

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	kubejson "k8s.io/apimachinery/pkg/util/json"
	strictjson "sigs.k8s.io/json"
)

// Object is a Kubernetes object that has not been decoded yet.
type Object struct {
	schema.GroupVersionKind
	// APIVersion is as written, which may not parse.
	APIVersion      string
	Namespace, Name string
	// FromCluster means that it has a uid, which only an API server gives. Listed means that it came in a list.
	FromCluster, Listed bool
	JSON                []byte
	Source              Document
}

// Decode fills target from the object. Keys match by case, as they do for the API server.
func (o Object) Decode(target any) error {
	if err := kubejson.Unmarshal(o.JSON, target); err != nil {
		return o.Source.Errorf(1, "%s %s is not valid: %s", o.Kind, o.Name, strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

// CheckKeys returns an error for a key that target lacks, outside the metadata. kubectl would refuse it too.
func (o Object) CheckKeys(target any) error {
	unknown, _ := strictjson.UnmarshalStrict(o.JSON, target, strictjson.DisallowUnknownFields)
	for _, err := range unknown {
		// Old releases had the first two. Charts ship the third, which the server drops when Helm sends it.
		harmless := []string{`.attributeRestrictions"`, `.apiVersion"`, `"roleRef.namespace"`, `"metadata.`}
		if !slices.ContainsFunc(harmless, func(key string) bool { return strings.Contains(err.Error(), key) }) {
			return o.Source.Errorf(1, "%s %s has the %w: check its spelling and indentation", o.Kind, o.Name, err)
		}
	}
	return nil
}

// CheckRendered returns an error if one of the object's values is a quoted template action.
func (o Object) CheckRendered(values ...string) error {
	for _, value := range values {
		if strings.Contains(value, "{{") {
			at := max(bytes.Index(o.Source.Text, []byte(value)), 0)
			return o.Source.Unrendered(1 + bytes.Count(o.Source.Text[:at], []byte("\n")))
		}
	}
	return nil
}

// Objects returns the objects in the documents, with lists flattened.
// It passes over documents that are no objects, such as a chart's values.
func Objects(documents []Document) ([]Object, error) {
	var objects []Object
	for _, document := range documents {
		data, err := document.JSON()
		if err != nil {
			return nil, err
		}
		if objects, err = appendObjects(objects, document, data, schema.GroupVersionKind{}); err != nil {
			return nil, err
		}
	}
	return objects, nil
}

// appendObjects takes implied as the type of an object that names none, as the items of a RoleList do not.
func appendObjects(objects []Object, source Document, data []byte, implied schema.GroupVersionKind) ([]Object, error) {
	var head struct {
		APIVersion string          `json:"apiVersion"`
		Kind       string          `json:"kind"`
		Metadata   json.RawMessage `json:"metadata"`
		Items      json.RawMessage `json:"items"`
	}
	object := Object{GroupVersionKind: implied, APIVersion: implied.GroupVersion().String(), JSON: data, Source: source}
	switch {
	case bytes.HasPrefix(data, []byte("[")):
		head.Kind, head.Items = "List", data
	case !bytes.HasPrefix(data, []byte("{")):
		return objects, nil
	default:
		// What does not decode here is of an unknown kind, or fails again when it is decoded whole.
		_ = kubejson.Unmarshal(data, &head)
	}
	if head.Kind != "" {
		object.GroupVersionKind, object.APIVersion = schema.FromAPIVersionAndKind(head.APIVersion, head.Kind), head.APIVersion
	}

	var items []json.RawMessage
	if kind, isList := strings.CutSuffix(head.Kind, "List"); isList && json.Unmarshal(head.Items, &items) == nil {
		first := len(objects)
		for _, item := range items {
			var err error
			if objects, err = appendObjects(objects, source, item, object.GroupVersion().WithKind(kind)); err != nil {
				return nil, err
			}
		}
		for i := first; i < len(objects); i++ {
			objects[i].Listed = true
		}
		return objects, nil
	}
	switch {
	case object.Kind == "" && (head.APIVersion != "" && head.Metadata != nil || head.Items != nil):
		return nil, source.Errorf(1, "the object has no kind, so the file may be truncated: save or copy it again")
	case object.Kind == "":
		return objects, nil
	}
	var meta struct{ Name, Namespace, UID string }
	_ = json.Unmarshal(head.Metadata, &meta)
	object.Namespace, object.Name, object.FromCluster = meta.Namespace, meta.Name, meta.UID != ""
	return append(objects, object), object.CheckRendered(meta.Name, meta.Namespace)
}
