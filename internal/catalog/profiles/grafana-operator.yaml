apiVersion: rbacdoctor/v1
kind: Profile
name: grafana-operator
summary: Runs Grafana instances, and loads dashboards, data sources and alerting into them.
upstream:
  repository: grafana/grafana-operator
  versions: ">=5.10.0 <5.25.0"
  checked: ["5.10.0", "5.11.0", "5.12.0", "5.15.1", "5.16.0", "5.17.0", "5.18.0", "5.19.0", "5.19.4", "5.20.0", "5.21.0", "5.21.4", "5.22.0", "5.24.0"]
match:
  images: [grafana/grafana-operator, bitnami/grafana-operator, bitnamilegacy/grafana-operator]
  accounts: [grafana-operator, "*-grafana-operator", grafana-operator-controller-manager]
settings:
  watched: {env: WATCH_NAMESPACE}
  selector: {env: WATCH_NAMESPACE_SELECTOR}
  leaderElect: {flags: [--leader-elect], env: ENABLE_LEADER_ELECTION, assumed: "true"}
operations:
- include: leader-election
  versions: "<5.21.0"
  with: {lease: f75f3bba.integreatly.org}
  when: {is: {leaderElect: "true"}}
# The Lease's name ends in a hash of what it watches.
- include: leader-election
  id: leader-election-by-scope
  versions: ">=5.21.0"
  when: {is: {leaderElect: "true"}}
- id: select-namespaces
  breaks: It cannot find the namespaces that its selector names, so it is not limited to them or does not start.
  severity: error
  when: {is: {selector: "*:*"}, isNot: {watched: "?*"}}
  rules:
  - {apiGroups: [""], resources: [namespaces], verbs: [list]}
- id: watch-resources
  breaks: Its caches never fill, so it exits and nothing is reconciled.
  severity: error
  rules:
  - {apiGroups: [grafana.integreatly.org], resources: [grafanas, grafanadashboards, grafanadatasources, grafanafolders, grafanaalertrulegroups, grafanacontactpoints], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafananotificationpolicies], verbs: [get, list, watch], namespace: "${watched}", versions: ">=5.12.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafananotificationtemplates], verbs: [get, list, watch], namespace: "${watched}", versions: ">=5.16.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafanalibrarypanels, grafanamutetimings, grafananotificationpolicyroutes], verbs: [get, list, watch], namespace: "${watched}", versions: ">=5.17.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafanaserviceaccounts], verbs: [get, list, watch], namespace: "${watched}", versions: ">=5.20.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafanamanifests], verbs: [get, list, watch], namespace: "${watched}", versions: ">=5.22.0"}
  - {apiGroups: [apps], resources: [deployments], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${watched}", versions: ">=5.20.0"}
  - {apiGroups: [""], resources: [services, serviceaccounts, persistentvolumeclaims], verbs: [get, list, watch], namespace: "${watched}", versions: ">=5.21.0"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch], namespace: "${watched}", versions: ">=5.21.0"}
- id: watch-routes
  breaks: Its cache of Routes never fills, so it exits and nothing is reconciled.
  severity: error
  versions: ">=5.21.0"
  when: {served: [route.openshift.io]}
  permanent: Set the chart value isOpenShift=true
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [get, list, watch], namespace: "${watched}"}
- id: watch-http-routes
  breaks: Its cache of HTTPRoutes never fills, so it exits and nothing is reconciled.
  severity: error
  versions: ">=5.21.0"
  when: {served: [gateway.networking.k8s.io/httproutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes], verbs: [get, list, watch], namespace: "${watched}"}
- id: run-grafana
  breaks: It cannot create or change the objects of a Grafana, so a new instance never starts.
  severity: error
  rules:
  - {apiGroups: [apps], resources: [deployments], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [configmaps, secrets, services, serviceaccounts], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch], namespace: "${watched}", versions: "<5.20.0"}
  - {apiGroups: [""], resources: [services, serviceaccounts], verbs: [get, list, watch], namespace: "${watched}", versions: "<5.21.0"}
  owns:
  - {apiVersion: grafana.integreatly.org/v1beta1, kind: Grafana, resource: grafanas, namespace: "${watched}", children: [apps/deployments, configmaps, secrets, services, serviceaccounts]}
- id: pin-version
  breaks: It cannot write the default version into a Grafana that names none, so that instance is not deployed.
  severity: error
  rules:
  - {apiGroups: [grafana.integreatly.org], resources: [grafanas], verbs: [update], namespace: "${watched}", versions: "<5.19.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafanas], verbs: [patch], namespace: "${watched}", versions: ">=5.19.0"}
- id: mark-ready
  breaks: No Grafana is marked ready, so no dashboard or data source is loaded into it.
  severity: error
  rules:
  - {apiGroups: [grafana.integreatly.org], resources: [grafanas/status], verbs: [update], namespace: "${watched}"}
- id: report-status
  breaks: The status of dashboards, data sources and alerting resources does not show whether they were applied.
  severity: warning
  rules:
  - {apiGroups: [grafana.integreatly.org], resources: [grafanadashboards/status, grafanadatasources/status, grafanafolders/status, grafanaalertrulegroups/status, grafanacontactpoints/status], verbs: [update], namespace: "${watched}"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafananotificationpolicies/status], verbs: [update], namespace: "${watched}", versions: ">=5.12.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafananotificationtemplates/status], verbs: [update], namespace: "${watched}", versions: ">=5.16.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafanalibrarypanels/status, grafanamutetimings/status, grafananotificationpolicyroutes/status], verbs: [update], namespace: "${watched}", versions: ">=5.17.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafanaserviceaccounts/status], verbs: [update], namespace: "${watched}", versions: ">=5.20.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafanamanifests/status], verbs: [update], namespace: "${watched}", versions: ">=5.22.0"}
- id: record-contents
  breaks: A Grafana's status does not list what was loaded into it, and those resources report a failure.
  severity: warning
  versions: ">=5.19.0"
  rules:
  - {apiGroups: [grafana.integreatly.org], resources: [grafanas/status], verbs: [patch], namespace: "${watched}"}
- id: set-finalizers
  breaks: It cannot add or remove finalizers, so a deleted resource stays in Grafana or is stuck terminating.
  severity: warning
  rules:
  - {apiGroups: [grafana.integreatly.org], resources: [grafanaalertrulegroups, grafanacontactpoints], verbs: [update], namespace: "${watched}", versions: "<5.16.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafananotificationpolicies], verbs: [update], namespace: "${watched}", versions: ">=5.12.0 <5.16.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafanaalertrulegroups, grafanacontactpoints, grafanafolders, grafananotificationpolicies, grafananotificationtemplates], verbs: [patch], namespace: "${watched}", versions: ">=5.16.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafanadashboards, grafanadatasources, grafanalibrarypanels, grafanamutetimings], verbs: [patch], namespace: "${watched}", versions: ">=5.17.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafanaserviceaccounts], verbs: [patch], namespace: "${watched}", versions: ">=5.20.0"}
  - {apiGroups: [grafana.integreatly.org], resources: [grafanamanifests], verbs: [patch], namespace: "${watched}", versions: ">=5.22.0"}
- id: disks-and-ingresses
  breaks: A Grafana that asks for a disk or an Ingress never becomes ready.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch], namespace: "${watched}", versions: "<5.21.0"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch], namespace: "${watched}", versions: "<5.21.0"}
- id: clean-up
  breaks: An Ingress that a Grafana no longer asks for, or the Secret of a removed token, stays behind.
  severity: warning
  rules:
  - {apiGroups: [""], resources: [secrets], verbs: [delete], namespace: "${watched}", versions: ">=5.20.0"}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [delete], namespace: "${watched}", versions: ">=5.21.0"}
- id: store-tokens
  breaks: The tokens of a GrafanaServiceAccount are not stored in Secrets.
  severity: info
  versions: ">=5.20.0"
  feature: GrafanaServiceAccounts
  owns:
  - {apiVersion: grafana.integreatly.org/v1beta1, kind: GrafanaServiceAccount, resource: grafanaserviceaccounts, namespace: "${watched}", children: [secrets]}
- id: expose-by-route
  breaks: A Grafana that asks for a Route gets none.
  severity: info
  feature: spec.route
  when: {served: [route.openshift.io]}
  permanent: Set the chart value isOpenShift=true
  rules:
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [create, update], namespace: "${watched}"}
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [get, list, watch], namespace: "${watched}", versions: "<5.21.0"}
  - {apiGroups: [route.openshift.io], resources: [routes], verbs: [delete], namespace: "${watched}", versions: ">=5.21.0"}
  setsRouteHost: {namespace: "${watched}", changes: true}
- id: expose-by-http-route
  breaks: The HTTPRoute that a Grafana asks for is not created, changed or removed.
  severity: info
  versions: ">=5.21.0"
  feature: spec.httpRoute
  when: {served: [gateway.networking.k8s.io/httproutes]}
  rules:
  - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes], verbs: [create, update, delete], namespace: "${watched}"}
- include: events
  versions: ">=5.17.0 <5.22.0"
  with: {namespace: "${watched}"}
- id: record-events
  breaks: It keeps working, but its events on notification policies and manifests are lost.
  severity: warning
  versions: ">=5.22.0"
  rules:
  - {apiGroups: [events.k8s.io], resources: [events], verbs: [create, patch], namespace: "${watched}"}
