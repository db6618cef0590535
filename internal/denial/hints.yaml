# Text that may stem from a denial, and names none. An entry has the fields of one in wordings.yaml.
# It counts only in a text with no denial.
hints:

# A create never misses its own object. Without a sign of one, this is a plain not-found.
- phrase: .rbac.authorization.k8s.io
  sieve: [s.rbac.authorization]
  before: '(?:error when creating "+[^"]*"+ | [Ff]ailed to create (?:resource|rolebinding|clusterrolebinding) | dry-run failed[^"]{0,60} | POST at: [^"]{0,200}rolebindings[^"/]{0,100} Message) : (?:cluster)?role(?:binding)?s $'
  after: '^"+(?P<role>[A-Za-z0-9:._-]+)"+ not found'
  problem: A new binding refers to the role ${role}, which does not exist. The server says not found, and means that the writer lacks bind
  cure: Create the role ${role} before its binding, correct the roleRef, or grant bind on it; a dry run never sees a role from the same input. can SUBJECT install -f FILE finds all that it takes

# An informer that never fills. A healthy start says that it is waiting, too.
- {phrase: 'failed to sync *', sieve: [failed to sync]}
- {phrase: caches to sync, sieve: [to sync], context: &failed '(?i)failed|timed out|timeout|unable|could not|error'}
- {phrase: cache to sync, sieve: [to sync], context: *failed}
- {phrase: cache to be synced, sieve: [be synced], context: *failed}
- {phrase: unable to sync caches}

# Clients that drop the server's message.
- {phrase: 'unknown (', after: '^(?:get|post|put|patch|delete)'}
- {phrase: '403', sieve: [':403', ' 403', '=403', '(403'], before: '(?:[Cc]ode"*[:=]? | [Ss]tatus"*[:=]? | HTTP(?:/[12](?:\.[01])?)?"* | \() $', after: '^(?:[^0-9]|$)'}
- {phrase: Forbidden, before: '(?:403[:,]? (?:Client Error:)? | (?:[Mm]essage|[Rr]eason)"*[:=]"* | status code "* | (?:Exception|Error): ) $'}
- {phrase: is forbidden}
- {phrase: 'HttpError: HTTP request failed', sieve: [httperror]}
- {phrase: Unauthorized, before: '[:"]$'}

# Checks of webhooks and installers, in words that are not known.
- {phrase: does not have permission}
- {phrase: permission on the object}
- {phrase: permission on all objects}
- {phrase: is not allowed in project}
- {phrase: exceeds your permissions}
- {phrase: pre-authorization failed}
- {phrase: Policy rule not satisfied}
