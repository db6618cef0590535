package catalog

import (
	"github.com/Masterminds/semver/v3"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
)

// Predates reports whether a role's labels show it to be from before the release in which a right was new.
//
// A version label usually counts as the image's tag does, and then it is compared with that release. But some charts
// put their own version there, or a product's. Those can only be compared with the workload's label of the same kind.
func (r *Recognition) Predates(role rbac.Release, since string) bool {
	for _, label := range [][2]*semver.Version{
		{ParseVersion(role.Version), ParseVersion(r.Labels.Version)},
		{chartVersion(role.Chart), chartVersion(r.Labels.Chart)},
	} {
		if own, workloads := label[0], label[1]; own != nil && workloads != nil && workloads.Equal(ParseVersion(r.Version)) {
			return own.LessThan(ParseVersion(since))
		}
	}
	if own, workloads := ParseVersion(role.Version), ParseVersion(r.Labels.Version); own != nil && (workloads == nil || workloads.Equal(own)) {
		// The image was changed alone, as with kubectl set image.
		return own.LessThan(ParseVersion(since))
	}
	return isLower(ParseVersion(role.Version), ParseVersion(r.Labels.Version)) || isLower(chartVersion(role.Chart), chartVersion(r.Labels.Chart))
}

// IsUncheckedRole reports whether the image is past the newest checked release, and the role's labels show it to be
// of that same release. Such a role knows better than the profile what is needed. A role with no labels shows nothing.
func (r *Recognition) IsUncheckedRole(role rbac.Release) bool {
	if !r.basis().pastNewest {
		return false
	}
	image, label := ParseVersion(r.Version), ParseVersion(role.Version)
	if label != nil && label.Equal(image) {
		return true
	}
	// A label that is lower than the image's tag is the sign of an image that was changed alone.
	return role.Chart != "" && role.Chart == r.Labels.Chart && !isLower(label, image) && !isLower(ParseVersion(r.Labels.Version), image)
}

func isLower(a, b *semver.Version) bool { return a != nil && b != nil && a.LessThan(b) }

func chartVersion(label string) *semver.Version { return ParseVersion(rbac.ChartVersion(label)) }
