package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
)

// me is the SUBJECT that stands for the caller.
const me = "me"

func (d *diagnosis) addGroupFlag(cmd *cobra.Command) {
	// A group's name may hold commas, as one from LDAP does.
	cmd.Flags().StringArrayVar(&d.groups, "group", nil, "A group that the user is in, by `name`. Repeat it for more")
	_ = cmd.RegisterFlagCompletionFunc("group", func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return d.completeHolders(cmd, typed, func(holder rbac.Holder) string {
			if holder.Kind != rbacv1.GroupKind {
				return ""
			}
			return holder.Name
		})
	})
}

// parseWho reads a SUBJECT. For me it returns the zero value, which identify completes once there is a connection.
func (d *diagnosis) parseWho(text string) (subject.Who, error) {
	const forms = "write user/NAME, group/NAME, me, or NAMESPACE/NAME for a ServiceAccount"
	kind, name, _ := strings.Cut(text, "/")
	switch kind = strings.ToLower(kind); {
	case slices.Contains(d.groups, ""):
		return subject.Who{}, errors.New("--group is empty: give it a name, or drop it")
	case text == me && d.offline():
		return subject.Who{}, errors.New("files do not say who you are: write user/NAME in place of me, or drop --from")
	case text == me && len(d.groups) > 0:
		return subject.Who{}, errors.New("the server knows your groups: drop --group, or write user/NAME in place of me")
	case text == me:
		return subject.Who{}, nil
	case (kind == "user" || kind == "group") && name == "":
		return subject.Who{}, fmt.Errorf("%q lacks the name: %s", text, forms)
	case kind == "user":
		return subject.Who{Holder: rbac.UserHolder(name), Groups: d.groups}, nil
	case kind == "group":
		return subject.Who{Holder: rbac.GroupHolder(name), Groups: d.groups}, nil
	}
	namespace, err := d.namespace(d.offline())
	if err != nil {
		return subject.Who{}, err
	}
	account, err := probe.ParseAccount(withoutAccountKind(text), namespace)
	if err != nil {
		return subject.Who{}, fmt.Errorf("%q is no subject: %s", text, forms)
	}
	return subject.Who{Holder: rbac.AccountHolder(account), Groups: d.groups}, nil
}

func identify(ctx context.Context, doctor *diagnose.Doctor, who subject.Who) (subject.Who, error) {
	if who.Kind == "" {
		return doctor.Caller(ctx)
	}
	return who, nil
}

// askedNamespace returns the namespace of a question, as kubectl would: that of -n or of the context, and none with -A.
func (d *diagnosis) askedNamespace() (string, error) {
	if !d.allNamespaces {
		return d.namespace(d.offline())
	}
	if *d.connection.Namespace != "" {
		return "", errors.New("-n asks about one namespace and -A about the whole cluster: pass one of them")
	}
	return "", nil
}

func (d *diagnosis) addAllNamespacesFlag(cmd *cobra.Command, usage string) {
	cmd.Flags().BoolVarP(&d.allNamespaces, "all-namespaces", "A", false, usage)
}
