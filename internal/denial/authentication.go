package denial

import "strings"

// authenticationWordings say that no valid identity reached the server.
func authenticationWordings() []wording {
	return []wording{
		{"Unauthorized", readUnauthorized},
		{"the server has asked for the client to provide credentials", always(Authentication, General)},
		{"service account token has", func(c *cursor) (Denial, bool) {
			return denialOf(Authentication, General), c.next(`^(expired|been invalidated)`) != nil
		}},
		{"kubernetes.io/serviceaccount/token", readTokenFile},
		{"Service token file does not exist", always(Authentication, NoToken)},
	}
}

// readTokenFile reads any language's words for a token that is not there, or that the process may not open.
func readTokenFile(c *cursor) (Denial, bool) {
	const reach = 70
	d, around := denialOf(Authentication, NoToken), c.behind(reach)+"\n"+c.ahead(reach/2)
	unreadable := c.pattern(`(?i)permission denied|EACCES|AccessDenied|\n"*is denied`).MatchString(around)
	if unreadable {
		d.Topic, d.Problem = General, "The pod has a token, but its process may not read the file"
		d.Cure = "Grant nothing. Set securityContext.fsGroup in the pod spec, or give the projected token a mode that the container's user can read"
	}
	c.start, _ = c.line(c.at, 2*reach)
	c.next(`(?i)^"*[:(]? (?:permission denied|no such file(?: or directory)?|is denied)\)?`)
	return d, unreadable || c.pattern(`(?i)no such file|ENOENT|FileNotFound|could not find`).MatchString(around)
}

// readUnauthorized takes the word where it is a Kubernetes client's whole message for a 401. Rancher's webhook
// uses it for a missing right, and applications and registries for their own logins.
func readUnauthorized(c *cursor) (Denial, bool) {
	from, to := c.line(c.at, lookAhead)
	line, behind := c.dense[from:to], strings.ToLower(strings.TrimRight(c.behind(40), `"`))
	starts := strings.HasSuffix(behind, ":") || strings.HasSuffix(behind, "=") || strings.HasSuffix(behind, "server(") || from == c.at
	ends := c.end >= to || strings.Contains(`")],.;`, c.ahead(1))
	ofWebhook := strings.Contains(behind, "deniedtherequest") || strings.Contains(c.dense[from:c.at], "deniedtherequest") ||
		c.pattern(`^\):[^\n]{0,200}admission webhook`).MatchString(c.ahead(300))
	isReason := strings.Contains(behind[max(len(behind)-9, 0):], "reason")
	fromKubernetes := c.pattern(`(?i)^(error:)?"?Unauthorized"?$|logged in|server|\.go:\d|kube|k8s|\*v\d|pod|lease|resource lock|serviceaccount|namespace|node|configmap|secret|` +
		`"kind":"Status"|(failed|unable) to (list|watch|get|create|update)|API (resource|group)|REST client|connection is unauthorized`)
	// Python's client, .NET's, and a Status that is printed over several lines.
	ofOtherClient := strings.HasSuffix(behind, "(401)reason:") || strings.HasSuffix(behind, "invalidstatuscode") && strings.Contains(c.ahead(lookBehind), "k8s") ||
		isReason && c.pattern(`^"+,"*code"*:401`).MatchString(c.ahead(20)) && c.pattern(`kind"*:"+Status`).MatchString(c.behind(lookBehind/4))
	c.start = max(from, c.at-100)
	return denialOf(Authentication, General), ofOtherClient || starts && ends && !ofWebhook && !isReason && (fromKubernetes.MatchString(line) || fromKubernetes.MatchString(behind))
}
