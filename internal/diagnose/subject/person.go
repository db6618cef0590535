package subject

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/gap"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/distro"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// Who is whom a diagnosis is about.
type Who struct {
	rbac.Holder
	// Groups holds those that the user has named, or for the caller those that the server has.
	Groups []string
	// IsCaller means that it is whoever runs the command, and so is asked about with their own credentials.
	IsCaller bool
	// Nameless means that the server would not say who the caller is.
	Nameless bool
}

// OfAccount returns an account, in no further group.
func OfAccount(account probe.Account) Who { return Who{Holder: rbac.AccountHolder(account)} }

// Caller asks the server who runs the command.
func (r *Reader) Caller(ctx context.Context) (Who, error) {
	identity, err := r.view.Client.WhoAmI(ctx)
	return Who{Holder: rbac.UserHolder(cmp.Or(identity.User, "me")), Groups: identity.Groups, IsCaller: true, Nameless: identity.User == ""}, err
}

// IsPerson reports whether the subject is a user or a group, and no account.
func (s *Subject) IsPerson() bool { return s.Kind == rbacv1.UserKind || s.Kind == rbacv1.GroupKind }

// OwnBindings returns the bindings that were made for the subject. Those of a person's groups count, but not those for everyone.
func (s *Subject) OwnBindings(index *rbac.Index) []*rbac.Binding {
	if !s.IsPerson() {
		return index.DirectBindings(s.Account)
	}
	own := slices.DeleteFunc(slices.Clone(s.Identity.Groups), func(group string) bool { return rbac.GroupHolder(group).IsEveryone() })
	return index.EffectiveBindings(probe.Identity{User: s.Identity.User, Groups: own})
}

// readPerson returns a user or a group. No object stands for one, so there is little to read.
func (r *Reader) readPerson(ctx context.Context, who Who) (*Subject, error) {
	env, err := r.environment()
	if err != nil {
		return nil, err
	}
	s := &Subject{Who: who, Identity: who.Identity(who.Groups...), Env: env}
	if who.IsCaller || r.view.IsNone() {
		return s, nil
	}
	source := "the server keeps no list of them"
	if who.Kind == rbacv1.UserKind && env.Distros.Has(distro.OpenShift) {
		groups, err := r.openShiftGroups(ctx, who.Name)
		s.Identity, s.Assumptions = who.Identity(slices.Concat(who.Groups, groups)...), gap.Of("OpenShift's Group objects", err)
		source = "an identity provider may add to those of OpenShift's Group objects"
	}
	if who.Kind == rbacv1.UserKind {
		s.Assumptions = append(s.Assumptions, gap.Note("the user's real groups", source+", so these were assumed: "+strings.Join(s.Identity.Groups, ", ")+". Name others with --group"))
	}
	s.Assumptions = append(s.Assumptions, CloudGaps(env)...)
	return s, nil
}

// openShiftGroups returns the groups that come with a token of OpenShift's OAuth server.
func (r *Reader) openShiftGroups(ctx context.Context, user string) ([]string, error) {
	if strings.HasPrefix(user, "system:") {
		return nil, nil // These log in with a certificate.
	}
	objects, err := r.view.Groups(ctx)
	if errors.Is(err, cluster.ErrNotServed) {
		return nil, nil
	}
	groups := []string{"system:authenticated:oauth"}
	for _, group := range objects {
		if slices.Contains(group.Users, user) {
			groups = append(groups, group.Metadata.Name)
		}
	}
	return groups, err
}

// CloudGaps says what a cloud's IAM may allow a person, that neither impersonation nor the RBAC objects show.
func CloudGaps(env *Environment) []gap.Gap {
	for _, cloud := range [][3]string{
		{"eks", "EKS access policies", "aws eks list-associated-access-policies"},
		{"gke", "Google Cloud IAM roles", "gcloud projects get-iam-policy"},
		{"aks", "Azure role assignments", "az role assignment list"},
	} {
		if env.Distros.Has(cloud[0]) {
			return []gap.Gap{gap.NotKnown("what "+cloud[1]+" add", "they apply only to a person's own login: see "+cloud[2]+", or have that person ask about me")}
		}
	}
	return nil
}
