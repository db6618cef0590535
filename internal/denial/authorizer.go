package denial

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// platformReason matches the reasons with which GKE's authorizer refuses what no role can allow.
const platformReason = `(GKE Warden|GKEAutopilot) authz`

// IsPlatformReason reports whether an access review's reason is such a refusal.
func IsPlatformReason(reason string) bool {
	return strings.Contains(reason, " authz") && regexp.MustCompile(platformReason).MatchString(reason)
}

// readAuthorizer reads `User "x" cannot VERB resource …`. A field that is masked, odd or cut off is lost, and the rest stands.
func readAuthorizer(c *cursor) (Denial, bool) {
	d := denialOf(RBAC, General)
	user, hasUser := readUser(c)
	got, found := readRequest(c)
	if !found || !hasUser && !got.hasGroup || strings.HasSuffix(c.behind(20), "finalizerson:") {
		return d, false
	}
	c.object(&d)
	check := got.Check
	if !got.hasGroup && !got.isOld && d.Group != nil && d.Resource == check.Resource {
		check.Group, got.hasGroup = *d.Group, true
	}
	if check.Name = cmp.Or(d.Name, check.Name); check.Path != "" || isMasked(check.Name) || !printable(check.Name) {
		check.Name = ""
	}
	d.User, d.Unscoped, d.Group = user, got.unscoped, nil
	if d.setCheck(check); !got.hasGroup && !got.isOld {
		d.Group = nil
	}

	switch {
	case got.placeholder != "":
		d.Namespace, d.Checks, d.Code = got.placeholder, nil, report.NotPermission
		d.Problem = "The request went to the namespace " + got.placeholder + ", a variable that nothing expanded"
		d.Cure = "Grant nothing. Set the variable, or write the namespace so that the tool which should expand it does"
	case c.next(`^: `+platformReason) != nil:
		d.Kind, d.Topic, d.Detail, d.Checks = Policy, Platform, c.rest(), nil
	case user == "system:anonymous":
		d.Kind, d.Checks = Authentication, nil
	default:
		if missing := c.next(`^: RBAC: \[? (clusterrole|role)\.rbac\.authorization\.k8s\.io "+([^"]+)"+ not found`); missing != nil {
			d.By = missing[2]
		}
	}
	return d, true
}

// readUser consumes `User "NAME"`. The name is empty if it is masked. It may hold quotes and spaces of its own.
func readUser(c *cursor) (name string, found bool) {
	behind := c.behind(lookBehind)
	inner := strings.TrimRight(behind, `"`)
	opening := max(strings.LastIndex(inner, `User"`), strings.LastIndex(inner, `user"`))
	// As many quotes open it as close it: CSV doubles them.
	from := opening + len("User") + len(behind) - len(inner)
	if inner == behind || opening < 0 || from > len(inner) || strings.Contains(inner[from:], "cannot") {
		return "", false
	}
	// In a structured log, a key or a value may end in "user", and the quote before "cannot" then opens another field.
	if c.spaced[c.origin[c.start]-1] == '"' && strings.ContainsAny(inner[len(inner)-1:], ":=,[") {
		return "", false
	}
	origin := c.start - len(behind)
	c.start, name = origin+opening, inner[from:]
	if written := c.spaced[c.origin[origin+from]:c.origin[origin+len(inner)]]; strings.ContainsAny(name, "@:") || strings.Contains(written, "\n") {
		// Such a name has no spaces, so any are from wrapping.
		name = strings.Join(strings.Fields(c.words(origin+from, origin+len(inner))), "")
	} else {
		name = c.words(origin+from, origin+len(inner))
	}
	if _, isAccount := probe.AccountOfUser(name); isMasked(name) || !isAccount && strings.HasPrefix(name, "system:serviceaccount:") {
		return "", true
	}
	return name, true
}

// isMasked recognises what CI systems and people put in place of a value.
func isMasked(value string) bool {
	return strings.ContainsAny(value, "*<…") || strings.Contains(value, "...") || strings.Contains(strings.ToUpper(value), "REDACTED") || strings.Contains(strings.ToUpper(value), "[MASKED]")
}

// request is what follows `cannot`.
type request struct {
	probe.Check
	// hasGroup means that it is in today's wording, up to the group at least. isOld is that of before 1.12.
	hasGroup, isOld bool
	// unscoped means that the namespace is lost. placeholder is one that is an unexpanded variable.
	unscoped    bool
	placeholder string
}

func readRequest(c *cursor) (request, bool) {
	if m := c.next(`^([a-zA-Z*:-]+?) resource "+([^"]+)"+`); m != nil {
		resource, subresource, _ := strings.Cut(m[2], "/")
		got := request{Check: probe.Check{Verb: m[1], Resource: resource, Subresource: subresource}, unscoped: true}
		// The core group's two quotes must not be taken to open the words that follow them.
		group := c.next(`^in API group ""+()(?:in the|at the|in project|[^a-z"]|$)`)
		if group != nil {
			c.end -= len(group[0]) - strings.LastIndexByte(group[0], '"') - 1
		} else {
			group = c.next(`^in API group "+([A-Za-z0-9.*-]+)"+`)
		}
		if got.hasGroup = group != nil; got.hasGroup {
			got.Group = group[1]
			got.readScope(c)
		}
		return got, true
	}
	if m := c.next(`^([a-z*:-]+?) path "+([/*][^"]*)"`); m != nil {
		return request{Check: probe.Check{Verb: m[1], Path: m[2]}, isOld: true}, true
	}
	return readOldRequest(c)
}

func (r *request) readScope(c *cursor) {
	m := c.next(`^(?: in (?:the namespace|project) "+([^"]{1,100})"+ | at the cluster scope | in the cluster)`)
	if m == nil {
		return
	}
	namespace := m[1]
	switch {
	case namespace == "" || isNamespace(namespace):
		r.Namespace, r.unscoped = namespace, false
	case c.pattern(`^\$[({]?[A-Za-z_][A-Za-z0-9_.]*[)}]?$|^\$?\{\{[!-~]+\}\}$|^%[A-Za-z_]+%$`).MatchString(namespace):
		end := c.end - len(m[0]) + strings.LastIndex(m[0], namespace) + len(namespace)
		r.placeholder = c.words(end-len(namespace), end)
	}
}

// readOldRequest reads the wording before 1.12, RESOURCE.GROUP/SUBRESOURCE, and OpenShift 3's: RESOURCE/SUBRESOURCE.GROUP, and "all" in the cluster.
func readOldRequest(c *cursor) (request, bool) {
	m := c.next(`^(get|list|watch|create|update|patch|deletecollection|delete|proxy|impersonate|use|bind|escalate) ([a-z0-9./-]+?)` +
		`(?: in (?:the namespace|project) "+([^"]+)"+ | at the cluster scope | in the cluster)`)
	if m == nil {
		return request{}, false
	}
	if strings.HasSuffix(m[0], "inthecluster") {
		m[2] = strings.TrimPrefix(m[2], "all")
	}
	first, second, _ := strings.Cut(m[2], "/")
	resource, group, _ := strings.Cut(first, ".")
	subresource, laterGroup, _ := strings.Cut(second, ".")
	got := request{Check: probe.Check{Verb: m[1], Group: cmp.Or(group, laterGroup), Resource: resource, Subresource: subresource, Namespace: m[3]}, isOld: true}
	if m[3] != "" && !isNamespace(m[3]) {
		got.Namespace, got.unscoped = "", true
	}
	if suffix := c.next(`^\.? \((?:get|put|post|patch|delete) ([^)]*)\)`); suffix != nil {
		if name, found := strings.CutPrefix(suffix[1], first); found {
			got.Name = name
		}
	}
	return got, true
}
