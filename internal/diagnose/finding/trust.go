package finding

import (
	"cmp"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/cause"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/verdict"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/podfit"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/power"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/rbac"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/probe"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

const (
	logDoubt     = "Anyone who can write to the log can have put this denial there"
	csvDoubt     = "Whoever owns the namespace can write its ClusterServiceVersion"
	intentDoubt  = "Whoever owns the namespace named this account and its pods, and only those names and labels tie the rights to it"
	personDoubt  = "Only the text says that this person needs it, and they may be in a group that has it already"
	podDoubt     = "Whoever owns the namespace wrote this pod"
	settingDoubt = "It reaches beyond the account's namespace by a name or a namespace that whoever owns that namespace chose"
	defaultDoubt = "Every pod that names no account runs as default, so either the pod lacks serviceAccountName, or default is meant, as in old OLM bundles"
	systemDoubt  = "This may be one of Kubernetes' own controllers, whose roles Kubernetes maintains"
)

// reaches reports whether --allow-risky applies to a kind of source. In a scan nobody has looked at each account,
// so it leaves out those by which any tenant can ask for anything.
func (o Options) reaches(kind need.OriginKind) bool {
	return !o.Sweeping || kind == need.ProfileOrigin || kind == need.CSVOrigin || kind == need.ManifestsOrigin
}

func (o Options) vouchesFor(kind need.OriginKind) bool { return o.AllowRisky && o.reaches(kind) }

func (o Options) howToVouch(kind need.OriginKind) string {
	if o.reaches(kind) {
		return ". Review the fix, then pass --allow-risky to vouch for it"
	}
	return ". Review the fix, then run sa on this account with --allow-risky to vouch for it"
}

// onOwnersWord holds back a change that gives a workload more, since only its owner says what it is.
func (o Options) onOwnersWord(fix report.Remediation) report.Remediation {
	if o.vouchesFor(need.PodOrigin) {
		return fix
	}
	return remedy.HoldBack(fix, podDoubt+o.howToVouch(need.PodOrigin))
}

// trust decides which fixes are printed live. Names, images, arguments, CSVs and logs are claims by whoever owns the
// namespace, and an administrator may pipe a fix into kubectl. So a fix is held back unless one of three things holds:
//
//   - the user vouched for the need;
//   - it is harmless;
//   - it is a profile's right, the account holds most of that profile's cluster-wide rights, and the fix does not
//     outrank what the account holds.
type trust struct {
	options   Options
	scale     *power.Scale
	holdings  power.Holdings
	namespace string
	// established holds the profiles whose cluster-wide rights the account mostly has.
	established map[*subject.Profile]bool
	// special says why not even harmless grants go to this account unvouched, and never why none does at all.
	special, never string
}

func newTrust(s *subject.Subject, index *rbac.Index, options Options) trust {
	t := trust{options: options, scale: options.Scale(), namespace: s.Account.Namespace, established: map[*subject.Profile]bool{}}
	t.holdings = t.scale.Holdings(rulesFromAdministrators(s.Account, index))
	for i := range s.Profiles {
		t.established[&s.Profiles[i]] = t.holdsMostOf(&s.Profiles[i])
	}
	switch {
	case s.IsKubernetesController(index):
		t.never = "This is one of Kubernetes' own controllers, whose roles the API server restores at each start. Check the versions of the control plane's parts"
	case s.IsPerson() && strings.HasPrefix(s.Name, "system:") && !strings.HasPrefix(s.Name, "system:serviceaccounts:"):
		t.never = "This is a system identity, whose roles Kubernetes or the distribution maintains. Check the component's version and credentials first"
	case s.IsPerson():
		t.special = personDoubt
	case s.IsUnclaimedDefault():
		t.special = defaultDoubt
	case s.Account.Namespace == metav1.NamespaceSystem && len(s.Workloads) == 0:
		t.special = systemDoubt
	}
	return t
}

// rulesFromAdministrators returns the rules of the ClusterRoleBindings that name the account, which no tenant can write.
// Its groups' bindings say nothing of this account. Earlier fixes do not count, or each could vouch for the next.
func rulesFromAdministrators(account probe.Account, index *rbac.Index) []rbacv1.PolicyRule {
	var rules []rbacv1.PolicyRule
	for _, binding := range index.DirectBindings(account) {
		if role := index.Role(binding.Role()); role != nil && binding.Namespace == "" && !binding.IsFix() {
			rules = append(rules, role.Rules...)
		}
	}
	return rules
}

// holdsMostOf counts the cluster-wide rights that the operator uses with its default arguments.
// The pod's own arguments do not count, since they could narrow the profile to whatever the account holds.
func (t trust) holdsMostOf(profile *subject.Profile) bool {
	held := map[probe.Check]bool{}
	for _, op := range profile.DefaultOperations() {
		for _, rule := range op.Rules {
			for _, check := range rbac.Checks([]rbacv1.PolicyRule{rule.PolicyRule}, rule.Namespace) {
				if check.Namespace == "" && op.Rated != report.Info && t.scale.Of(check) != power.Nothing {
					held[check] = t.holdings.Has(check)
				}
			}
		}
	}
	balance := 0
	for _, has := range held {
		if balance--; has {
			balance += 2
		}
	}
	return balance > 0
}

// claim is something that a fix would give, on the word of a need's origin.
type claim struct {
	need.Purpose
	harmless bool
	// withinRank means that it would make the account no more powerful.
	withinRank bool
}

// doubt returns why a claim must be held back, or "".
func (t trust) doubt(c claim) string {
	profile := c.Origin.Profile
	var doubt string
	switch {
	case t.never != "":
		return t.never
	case t.options.vouchesFor(c.Origin.Kind) || c.harmless && t.special == "":
		return ""
	case c.Origin.Vouched && c.SetByTenant && !c.withinRank:
		doubt = settingDoubt
	case c.Origin.Vouched || t.established[profile] && c.withinRank:
		return ""
	case t.special != "":
		doubt = t.special
	case t.established[profile]:
		doubt = "The account only claims to be " + profile.Name + ", by its name or image, and this would make it more powerful than it is"
	case profile != nil:
		doubt = "The account only claims to be " + profile.Name + ", by its name or image, and lacks most of that profile's cluster-wide rights"
	default:
		doubt = map[need.OriginKind]string{need.CSVOrigin: csvDoubt, need.LogOrigin: logDoubt, need.PodOrigin: podDoubt, need.IntentOrigin: intentDoubt}[c.Origin.Kind]
	}
	return doubt + t.options.howToVouch(c.Origin.Kind)
}

// backs reports whether anyone but the namespace's owner stands behind one of the check's needs.
func (t trust) backs(d cause.Denied) bool {
	return slices.ContainsFunc(d.Needs, func(n *verdict.Need) bool { return n.Origin.Vouched || t.established[n.Origin.Profile] })
}

// doubtOfAny is "" if one of the check's needs is beyond doubt. describe says what granting the check amounts to.
func (t trust) doubtOfAny(d cause.Denied, describe func(*verdict.Need) claim) string {
	if slices.ContainsFunc(d.Needs, func(n *verdict.Need) bool { return t.doubt(describe(n)) == "" }) {
		return ""
	}
	return t.doubt(describe(d.Lead))
}

// split sorts denied checks into those whose grant is live and those held back. A profile's rights are judged
// together: if the strongest of them outranks the account, all that are not harmless are held back. If the account
// also lacks most of the profile, the harmless ones go with them, since they would cure nothing alone.
func (t trust) split(denied []rated) (live, held []rated, caution string) {
	outranks := map[*subject.Profile]bool{}
	for _, d := range denied {
		for _, n := range d.Needs {
			if profile := n.Origin.Profile; profile != nil && !n.Origin.Vouched && !t.scale.Harmless(n.Check, t.namespace) && !t.withinRank(n) {
				outranks[profile] = true
			}
		}
	}
	describe := func(n *verdict.Need) claim {
		profile := n.Origin.Profile
		harmless := t.scale.Harmless(n.Check, t.namespace) && (t.established[profile] || !outranks[profile])
		return claim{Purpose: n.Purpose, harmless: harmless, withinRank: t.withinRank(n) && !outranks[profile]}
	}
	for _, d := range denied {
		if doubt := t.doubtOfAny(d.Denied, describe); doubt == "" {
			live = append(live, d)
		} else {
			held, caution = append(held, d), cmp.Or(caution, doubt)
		}
	}
	return live, held, caution
}

// withinRank has one exception to the ranking. Rancher's updatepsa is the right to lift Pod Security, but on any other
// cluster that comes with writing the namespace. So it ranks with the write that it is the cost of.
func (t trust) withinRank(n *verdict.Need) bool {
	if n.Check.Verb == "updatepsa" && slices.ContainsFunc(n.Writes, t.holdings.Has) {
		return true
	}
	return t.holdings.RankWith(n.Check)
}

// doubtOfRole judges the binding of an existing role by all of its rules, on the word of the needs that it would meet.
func (t trust) doubtOfRole(role cause.IntendedRole, cured []rated) string {
	harmless, withinRank := true, true
	for _, check := range rbac.Checks(role.Role.Rules, role.Namespace) {
		isHarmless := t.scale.Harmless(check, t.namespace)
		harmless, withinRank = harmless && isHarmless, withinRank && (isHarmless || t.holdings.RankWith(check))
	}
	for _, d := range cured {
		if doubt := t.doubtOfAny(d.Denied, func(n *verdict.Need) claim { return claim{n.Purpose, harmless, withinRank} }); doubt != "" {
			return doubt
		}
	}
	return ""
}

// doubtOfPolicy judges the grant of an SCC or a PodSecurityPolicy for a pod. A workload's own spec is its owner's
// choice, whatever profile it has. So it is backed only as far as a setting of that profile would be.
func (t trust) doubtOfPolicy(purpose need.Purpose, policy podfit.Policy, profiles []subject.Profile) string {
	withinRank := t.holdings.Reach(power.OfPolicy(policy.Privileged))
	for i := range profiles {
		if profile := &profiles[i]; purpose.Origin.Kind == need.PodOrigin && withinRank && (profile.Chosen || t.established[profile]) {
			purpose.Origin = need.Origin{Kind: need.ProfileOrigin, Profile: profile, Vouched: profile.Chosen}
		}
	}
	return t.doubt(claim{Purpose: purpose, withinRank: withinRank})
}

// doubtOfChange judges a fix that is no grant and still gives power, such as a Pod Security level or another account.
func (t trust) doubtOfChange(purpose need.Purpose) string { return t.doubt(claim{Purpose: purpose}) }
