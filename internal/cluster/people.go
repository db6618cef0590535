package cluster

import (
	"context"

	certificatesv1 "k8s.io/api/certificates/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

// userGroup is the API group of OpenShift's users and groups.
const userGroup = "user.openshift.io"

// Group is one of OpenShift's Group objects.
type Group struct {
	Metadata metav1.ObjectMeta `json:"metadata"`
	Users    []string          `json:"users"`
}

// Groups returns OpenShift's Group objects. No snapshot holds them, since they name every person.
func (v *View) Groups(ctx context.Context) ([]Group, error) {
	if v.Client != nil {
		groups := remote[Group, Group]{client: v.Client, apiVersion: userGroup + "/v1", resource: "groups", pageSize: pageSize, convert: groupOf}
		return groups.list(ctx, "")
	}
	if len(v.Stored.groups) == 0 {
		return nil, gap.Error{Kind: report.NotKnown, Why: "the files hold none: add the output of oc get groups -o yaml"}
	}
	return v.Stored.groups, nil
}

func groupOf(group *Group) Group {
	return Group{Metadata: metav1.ObjectMeta{Name: group.Metadata.Name}, Users: group.Users}
}

// SignerOf returns the signer that a CertificateSigningRequest asks for.
func (v *View) SignerOf(ctx context.Context, request string) (string, error) {
	if v.Client == nil {
		return "", gap.ErrOutOfScope
	}
	requests := remote[certificatesv1.CertificateSigningRequest, string]{
		client: v.Client, apiVersion: certificatesv1.SchemeGroupVersion.String(), resource: "certificatesigningrequests",
		convert: func(csr *certificatesv1.CertificateSigningRequest) string { return csr.Spec.SignerName },
	}
	return requests.get(ctx, rbac.Ref{Name: request})
}
