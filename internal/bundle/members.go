package bundle

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/archive"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/distinct"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/manifest"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
)

// readLoose reads a file that is part of no vendor's bundle: manifests by their name and their start, and any other text as a log.
func (r *reader) readLoose(member archive.Member) error {
	extension := path.Ext(strings.TrimSuffix(strings.ToLower(member.Path), ".gz"))
	mayBeManifests := slices.Contains([]string{".yaml", ".yml", ".json", ".txt", ".out", ""}, extension)
	if !mayBeManifests && !r.input.Logs {
		return errUnrelated
	}
	text, head, err := openText(member)
	switch {
	case err != nil:
		return err
	case isClusterInfoDump(head):
		return r.readClusterInfoDump(member.Name, text)
	case extension == ".yaml" || extension == ".yml" || mayBeManifests && startsLikeObjects(head, extension):
		data, err := manifest.ReadText(text)
		if err != nil {
			return err
		}
		return r.readObjects(member.Name, data, objectFile{})
	case !r.input.Logs:
		return errUnrelated
	}
	return r.readLog(unplacedLog{file: member.Name}, text)
}

// startsLikeObjects tells saved objects from a log. One in JSON may quote objects, and an audit log's lines are objects themselves.
func startsLikeObjects(head []byte, extension string) bool {
	start := bytes.TrimLeft(head, "-[{ \t\r\n")
	has := func(text string) bool { return bytes.Contains(head, []byte(text)) }
	startsWith := func(key string) bool { return bytes.HasPrefix(start, []byte(key)) }
	if has(`"audit.k8s.io/v1"`) && !has(`"items"`) {
		return false
	}
	return slices.ContainsFunc([]string{"apiVersion:", `"apiVersion"`, `"kind"`, `"items"`, `"metadata"`}, startsWith) ||
		extension == ".json" && has(`"apiVersion"`) && !has("}\n{")
}

// readOfVendor reads a file by the rule for its path below the bundle's root.
func (r *reader) readOfVendor(v *vendor, below string, member archive.Member) error {
	r.noteBundle(v)
	rule, named := v.ruleFor(below)
	resource := strings.ReplaceAll(strings.ToLower(named["resource"]), "-", "")
	kind, isRead := r.kinds[resource]
	switch {
	case rule.Holds == "" && !strings.Contains(below, "/"):
		return r.readLoose(member) // Someone has put it beside the bundle's own files.
	case rule.Holds == "", (rule.Holds == log || rule.Holds == output) && !r.input.Logs:
		return errUnrelated
	case rule.Holds != objects && rule.Holds != list:
	case !isRead || !isOfGroup(kind, named["group"]) || kind.Kind == eventKind && !r.input.Logs:
		return errUnrelated
	}

	scope := cluster.Scope{Resource: resource, Namespace: named["namespace"]}
	text, _, err := openText(member)
	source := unplacedLog{file: member.Name, namespace: named["namespace"], pod: named["pod"], holds: rule.Holds, ofVendor: true}
	if err == nil && (rule.Holds == log || rule.Holds == output) {
		return r.readLog(source, text)
	}
	var data []byte
	if err == nil {
		data, err = manifest.ReadText(text)
	}
	switch {
	case err != nil:
	case rule.Holds == discovery:
		err = addDiscovery(r.objects.Collection.APIs, data)
	case rule.Holds == facts || rule.Holds == complaints:
		if r.noteFacts(rule.Pattern.anywhere, data); rule.Holds == complaints && r.input.Logs {
			err = r.readLog(source, bytes.NewReader(data))
		}
	default:
		// A collector that names its namespaces writes them as an array, or as one object.
		isList := rule.Holds == list && (bytes.Contains(data, []byte("items")) || resource != "namespaces" && bytes.HasPrefix(data, []byte("[")))
		if v.WritesNull {
			data = withoutQuotedNulls(data)
		}
		if err = r.readObjects(member.Name, data, objectFile{implied: kind, collected: true, isList: isList}); err == nil && isList {
			r.objects.Collection.Whole[scope] = true
		}
	}
	r.failed[scope] = r.failed[scope] || err != nil
	return err
}

// isOfGroup takes a group as a path spells it. Other projects have resources named roles, jobs or groups too.
func isOfGroup(kind schema.GroupVersionKind, group string) bool {
	return group == "" || group == cmp.Or(kind.Group, "core") || kind.Kind == eventKind && group == "events.k8s.io"
}

func (r *reader) noteBundle(v *vendor) {
	r.bundles = distinct.Append(r.bundles, v)
	if c := &r.objects.Collection; v.OpenShift && c.OpenShift == nil {
		c.OpenShift = &distro.Distribution{Name: distro.OpenShift}
	}
}

// withoutQuotedNulls undoes what support-bundle-kit makes of an empty string, and of most nulls.
func withoutQuotedNulls(data []byte) []byte {
	data = bytes.ReplaceAll(data, []byte(`- "null"`), []byte(`- ""`))
	return bytes.ReplaceAll(data, []byte(`: "null"`), []byte(`: null`))
}
