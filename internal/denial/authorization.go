package denial

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// authorizationWordings are the refusals of the authenticator and the authorizer.
func authorizationWordings() []wording {
	return []wording{
		{`" cannot`, readAuthorizer},
		{"Forbidden (user=", readKubelet},
		{`"responseStatus":`, readAuditEvent},
		{"is attempting to grant RBAC permissions not currently held", readEscalation},
		{"attempt to grant extra privileges", readOldEscalation},
		{"user not permitted to", readSigner},
		{`" is not permitted to "`, readSignerOfUser},
		{"Unauthorized", readUnauthorized},
		{"the server has asked for the client to provide credentials", always(Authentication, General)},
		{"service account token has", func(c *cursor) (Denial, bool) {
			return denialOf(Authentication, General), c.next(`^(expired|been invalidated)`) != nil
		}},
		{"/var/run/secrets/kubernetes.io/serviceaccount/token: no such file", always(Authentication, NoToken)},
	}
}

func denialOf(kind string, topic Topic) Denial {
	d := Denial{Topic: topic}
	d.Kind = kind
	return d
}

func always(kind string, topic Topic) func(*cursor) (Denial, bool) {
	return func(*cursor) (Denial, bool) { return denialOf(kind, topic), true }
}

// platformReason matches the reasons with which GKE's authorizer refuses what no role can allow.
const platformReason = `(GKE Warden|GKEAutopilot) authz`

// IsPlatformReason reports whether an access review's reason is such a refusal.
func IsPlatformReason(reason string) bool {
	return strings.Contains(reason, " authz") && regexp.MustCompile(platformReason).MatchString(reason)
}

func readAuthorizer(c *cursor) (Denial, bool) {
	d := denialOf(RBAC, General)
	c.start++ // The needle's quote closes the user's name.
	user, quoted := c.previousQuoted()
	if !quoted || !c.previous("User") && !c.previous("user") || strings.HasSuffix(c.behind(20), "finalizerson:") {
		return d, false
	}
	check, found := readRequest(c)
	if !found {
		return d, false
	}
	c.object(&d)
	check.Name = cmp.Or(d.Name, check.Name)
	if check.Path != "" {
		d.Name, d.Group, check.Name = "", nil, ""
	}
	d.User = user
	d.setCheck(check)

	switch {
	case c.next(`^: `+platformReason) != nil:
		d.Kind, d.Topic, d.Detail, d.Checks = Policy, Platform, c.rest(), nil
	case user == "system:anonymous":
		d.Kind, d.Checks = Authentication, nil
	default:
		if missing := c.next(`^: RBAC: \[? (clusterrole|role)\.rbac\.authorization\.k8s\.io "+([^"]+)"+ not found`); missing != nil {
			d.By = missing[2]
		}
		// Under constrained impersonation the request's verb comes last.
		if prefix, lists := strings.CutSuffix(check.Verb, "list"); lists && (prefix == "" || strings.HasSuffix(prefix, ":")) && fromInformer(c) {
			check.Verb = prefix + "watch"
			d.Checks = append(d.Checks, check)
		}
	}
	return d, true
}

func fromInformer(c *cursor) bool {
	_, found := c.nearby(`(reflector\.go|[Ff]ailed to (list|watch) ("|\*|[a-z0-9.-]+/v[0-9])|informers_map|[Ii]nformer [Ss]ync)`)
	return found
}

// readRequest reads what follows `User "x" cannot`.
func readRequest(c *cursor) (probe.Check, bool) {
	const scope = `(?: in (?:the namespace|project) "+([^"]+)"+ | at the cluster scope | in the cluster)`
	if m := c.next(`^([a-zA-Z*:-]+?) resource "+([^"]+)"+ in API group "+([A-Za-z0-9.*-]*)"+` + scope); m != nil {
		resource, subresource, _ := strings.Cut(m[2], "/")
		return probe.Check{Verb: m[1], Group: m[3], Resource: resource, Subresource: subresource, Namespace: m[4]}, true
	}
	if m := c.next(`^([a-z*:-]+?) path "+([/*][^"]*)"`); m != nil {
		return probe.Check{Verb: m[1], Path: m[2]}, true
	}
	// Before 1.12: RESOURCE.GROUP/SUBRESOURCE. OpenShift 3: RESOURCE/SUBRESOURCE.GROUP, and "all" in the cluster.
	m := c.next(`^(get|list|watch|create|update|patch|deletecollection|delete|proxy|impersonate|use|bind|escalate) ([a-z0-9./-]+?)` + scope)
	if m == nil {
		return probe.Check{}, false
	}
	if strings.HasSuffix(m[0], "inthecluster") {
		m[2] = strings.TrimPrefix(m[2], "all")
	}
	first, second, _ := strings.Cut(m[2], "/")
	resource, group, _ := strings.Cut(first, ".")
	subresource, laterGroup, _ := strings.Cut(second, ".")
	check := probe.Check{Verb: m[1], Group: cmp.Or(group, laterGroup), Resource: resource, Subresource: subresource, Namespace: m[3]}
	if suffix := c.next(`^\.? \((?:get|put|post|patch|delete) ([^)]*)\)`); suffix != nil {
		if name, found := strings.CutPrefix(suffix[1], first); found {
			check.Name = name
		}
	}
	return check, true
}

func readKubelet(c *cursor) (Denial, bool) {
	d := denialOf(RBAC, General)
	m := c.next(`^([^,]+), verb=([a-z]+), resource=([a-z]*), subresource(?:\(s\))?=\[?([a-z]*)`)
	if m == nil {
		return d, false
	}
	// Since 1.33 it lists the subresources that would each do. The first is the narrowest.
	subresource := m[4]
	if strings.Contains(m[0], "[") && subresource != "proxy" {
		subresource = strings.TrimSuffix(subresource, "proxy")
	}
	c.next(`^\]?\)`)
	d.User = m[1]
	// Metrics endpoints borrow this wording with no resource.
	if m[3] == "" {
		d.setCheck(probe.Check{Verb: m[2], Path: "/metrics"})
	} else {
		d.setCheck(probe.Check{Verb: m[2], Resource: m[3], Subresource: subresource})
	}
	if d.User == "system:anonymous" {
		d.Kind, d.Checks = Authentication, nil
	}
	return d, true
}

func readSigner(c *cursor) (Denial, bool) {
	d := denialOf(Signer, General)
	m := c.next(`^(approve|sign|attest) (?:requests with|for) signerName "+([^"]+)"`)
	if m == nil {
		return d, false
	}
	c.object(&d)
	d.setCheck(probe.Check{Verb: m[1], Group: "certificates.k8s.io", Resource: "signers", Name: m[2]})
	return d, true
}

func readSignerOfUser(c *cursor) (Denial, bool) {
	d := denialOf(Signer, General)
	m := c.next(`^"*(approve|sign|attest)"+ for signer "+([^"]+)"`)
	if m == nil {
		return d, false
	}
	c.start++
	d.User, _ = c.previousQuoted()
	d.setCheck(probe.Check{Verb: m[1], Group: "certificates.k8s.io", Resource: "signers", Name: m[2]})
	return d, true
}

// readUnauthorized takes the word where it is client-go's whole message for a 401. Rancher's webhook
// uses it for a missing right, and applications and registries for their own logins.
func readUnauthorized(c *cursor) (Denial, bool) {
	from, to := c.line(c.at, lookAhead)
	line, behind := c.dense[from:to], strings.ToLower(strings.TrimRight(c.behind(40), `"`))
	starts := strings.HasSuffix(behind, ":") || strings.HasSuffix(behind, "=") || strings.HasSuffix(behind, "server(") || from == c.at
	ends := c.end >= to || strings.Contains(`")],.;`, c.ahead(1))
	ofWebhook := strings.Contains(behind, "deniedtherequest") || strings.Contains(c.dense[from:c.at], "deniedtherequest") ||
		c.pattern(`^\):[^\n]{0,200}admission webhook`).MatchString(c.ahead(300))
	isReason := strings.Contains(behind[max(len(behind)-9, 0):], "reason")
	fromKubernetes := c.pattern(`(?i)^(error:)?"?Unauthorized"?$|logged in|server|\.go:\d|kube|k8s|\*v\d|pod|lease|resource lock|serviceaccount|namespace|node|configmap|secret|"kind":"Status"|(failed|unable) to (list|watch|get|create|update)`)
	c.start = max(from, c.at-100)
	return denialOf(Authentication, General), starts && ends && !ofWebhook && !isReason && (fromKubernetes.MatchString(line) || fromKubernetes.MatchString(behind))
}
