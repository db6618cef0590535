package manifest

import (
	"bytes"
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
		return o.invalid(err)
	}
	return nil
}

// DecodeStrictly is Decode, but refuses a key that target lacks, outside the metadata. kubectl would refuse it too.
func (o Object) DecodeStrictly(target any) error {
	unknown, err := strictjson.UnmarshalStrict(o.JSON, target, strictjson.DisallowUnknownFields)
	if err != nil {
		return o.invalid(err)
	}
	for _, err := range unknown {
		// Old releases had the first two. Charts ship the third, which the server drops when Helm sends it.
		harmless := []string{`.attributeRestrictions"`, `.apiVersion"`, `"roleRef.namespace"`, `"metadata.`}
		if !slices.ContainsFunc(harmless, func(key string) bool { return strings.Contains(err.Error(), key) }) {
			return o.Source.Errorf(1, "%s %s has the %w: check its spelling and indentation", o.Kind, o.Name, err)
		}
	}
	return nil
}

func (o Object) invalid(err error) error {
	return o.Source.Errorf(1, "%s %s is not valid: %s", o.Kind, o.Name, strings.TrimPrefix(err.Error(), "json: "))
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
