package denial

// lookalikeWordings say "forbidden" or "denied", but no RBAC grant cures them.
func lookalikeWordings() []wording {
	return []wording{
		{"exceeded quota:", refusal(NotPermission, Quota)},
		{"failed quota:", refusal(NotPermission, Quota)},
		{"insufficient quota to match these scopes", refusal(NotPermission, CriticalQuota)},
		{"unable to create new content in namespace", readTerminating},
		{"error looking up service account", readAbsentAccount},
		{`configmaps "extension-apiserver-authentication" not found`, always(NotPermission, AbsentObject)},
		{`would violate PodSecurity "`, refusal(NotPermission, MereWarning)},
		{`failed calling webhook "`, readWebhookDown},
		{"is not authorized to perform:", cloudIAM},
		{"does not have authorization to perform action", cloudIAM},
		{"googleapi: Error 403", cloudIAM},
	}
}

func readTerminating(c *cursor) (Denial, bool) {
	d := denialOf(NotPermission, Terminating)
	m := c.next(`^([a-z0-9-]+?) because it is being terminated`)
	if m == nil {
		return d, false
	}
	c.object(&d)
	d.Namespace = m[1]
	return d, true
}

func readAbsentAccount(c *cursor) (Denial, bool) {
	d := denialOf(NotPermission, AbsentAccount)
	m := c.next(`^([a-z0-9-]+/[a-z0-9.-]+): serviceaccounts? "+[^"]+"+ not found`)
	if m == nil {
		return d, false
	}
	c.object(&d)
	d.By = m[1]
	return d, true
}

func readWebhookDown(c *cursor) (Denial, bool) {
	d := denialOf(NotPermission, WebhookDown)
	m := c.next(`^"*([^"]+)"+`)
	if m == nil {
		return d, false
	}
	d.Webhook, d.Detail = m[1], c.rest()
	return d, true
}

func cloudIAM(c *cursor) (Denial, bool) {
	d := denialOf(NotPermission, CloudIAM)
	from, _ := c.line(c.at, lookBehind/4)
	c.start, d.Detail = from, c.rest()
	return d, true
}
