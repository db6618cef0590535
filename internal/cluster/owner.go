package cluster

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

// CSVOwner starts the Owner of an object that OLM made for a ClusterServiceVersion. The CSV's name follows.
const CSVOwner = "ClusterServiceVersion "

// ownerOf names the installer that would undo a hand edit.
//
// Rendered objects lack Helm's annotation. Their instance label is usually the release's name, but some charts put
// the namespace or a component there. So it counts only if the chart or the object is named as that release would be.
func ownerOf(meta *metav1.ObjectMeta) string {
	release := releaseOf(meta)
	chart := strings.TrimRight(strings.TrimSuffix(release.Chart, rbac.ChartVersion(release.Chart)), "-")
	switch {
	case meta.Labels["olm.owner"] != "":
		return CSVOwner + meta.Labels["olm.owner"]
	case meta.Annotations[rbac.HelmReleaseAnnotation] != "":
		return "Helm release " + release.Name
	case meta.Labels["app.kubernetes.io/managed-by"] != "Helm" && meta.Labels["heritage"] != "Helm":
		return ""
	case release.Name != "" && (release.Name == chart || meta.Labels["release"] != "" || strings.HasPrefix(meta.Name+"-", release.Name+"-"+chart)):
		return "Helm release " + release.Name
	}
	return strings.TrimSpace("Helm chart " + chart)
}

func releaseOf(meta *metav1.ObjectMeta) rbac.Release {
	return rbac.ReleaseOf(meta.Labels, meta.Annotations)
}
