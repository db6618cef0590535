package manifest

import (
	"bytes"
	"encoding/json"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	kubejson "k8s.io/apimachinery/pkg/util/json"
)

// Object is a Kubernetes object that has not been decoded yet.
type Object struct {
	schema.GroupVersionKind
	Name   string
	JSON   []byte
	Source Document
}

// Decode fills target from the object. Keys match by case, as they do for the API server.
func (o Object) Decode(target any) error {
	if err := kubejson.Unmarshal(o.JSON, target); err != nil {
		return o.Source.Errorf(1, "%s %s is not valid: %s", o.Kind, o.Name, strings.TrimPrefix(err.Error(), "json: "))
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
		APIVersion string `json:"apiVersion"`
		Kind       string `json:"kind"`
		Metadata   *struct {
			Name      string `json:"name"`
			Namespace string `json:"namespace"`
		} `json:"metadata"`
		Items json.RawMessage `json:"items"`
	}
	object := Object{GroupVersionKind: implied, JSON: data, Source: source}
	switch {
	case bytes.HasPrefix(data, []byte("[")):
		head.Kind, head.Items = "List", data
	case !bytes.HasPrefix(data, []byte("{")):
		return objects, nil
	default:
		if err := kubejson.Unmarshal(data, &head); err != nil {
			return nil, source.Errorf(1, "the object's kind or metadata is not valid: %s; quote names that look like numbers", strings.TrimPrefix(err.Error(), "json: "))
		}
	}
	if head.Kind != "" {
		object.GroupVersionKind = schema.FromAPIVersionAndKind(head.APIVersion, head.Kind)
	}

	if kind, isList := strings.CutSuffix(head.Kind, "List"); isList && head.Items != nil {
		var items []json.RawMessage
		if err := json.Unmarshal(head.Items, &items); err != nil {
			return nil, source.Errorf(1, "the items of the %s are not a list", head.Kind)
		}
		for _, item := range items {
			var err error
			if objects, err = appendObjects(objects, source, item, object.GroupVersion().WithKind(kind)); err != nil {
				return nil, err
			}
		}
		return objects, nil
	}
	switch {
	case object.Kind == "" && (head.APIVersion != "" && head.Metadata != nil || head.Items != nil):
		return nil, source.Errorf(1, "the object has no kind, so the file may be truncated: save or copy it again")
	case object.Kind == "":
		return objects, nil
	case head.Metadata != nil:
		object.Name = head.Metadata.Name
		if err := object.CheckRendered(head.Metadata.Name, head.Metadata.Namespace); err != nil {
			return nil, err
		}
	}
	return append(objects, object), nil
}
