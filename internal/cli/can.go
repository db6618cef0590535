package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/cluster"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/need"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/remedy"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/diagnose/subject"
	"github.com/rbacdoctor/kubectl-rbacdoctor/internal/question"
	"github.com/rbacdoctor/kubectl-rbacdoctor/pkg/report"
)

const installTask = "install"

type can struct {
	*diagnosis
	files []string
	via   string
}

// asking is a question that is ready to be put to a cluster.
type asking struct {
	namespace string
	ask       func(*diagnose.Doctor, subject.Who) (*report.Report, error)
}

func (a *app) canCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "can SUBJECT (VERB RESOURCE [NAME] | VERB /PATH | TASK[,TASK...] [TYPE/NAME] | install -f PATH)",
		Short: "Answer whether a person or an account may, and if not, why",
		Example: `  # Why can't alice read logs or open a shell?
  kubectl rbacdoctor can user/alice logs,exec --group devs -n team

  # And why can't I?
  kubectl rbacdoctor can me create deployments -n team

  # Write all that the pipeline needs to install a chart, as one fix
  helm template app ./chart -n shop --include-crds |
    kubectl rbacdoctor can ci/deployer install -f - --via helm -n shop -o fix

  # SUBJECT is user/NAME, group/NAME, me, or a ServiceAccount as NAMESPACE/NAME.`,
		ValidArgsFunction: a.completeCan,
	}
	c := &can{diagnosis: a.newDiagnosis(cmd)}
	c.addGroupFlag(cmd)
	c.addAllNamespacesFlag(cmd, "Ask about the whole cluster")
	cmd.Flags().StringArrayVarP(&c.files, "filename", "f", nil, "For install: the manifests at this `path`")
	cmd.Flags().StringVar(&c.via, "via", "", "For install: the `tool` that applies them")
	// The names are in files that no other command should have to parse.
	cmd.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		cmd.Example += "\n  # Tasks: " + strings.Join(question.TaskNames(), " ")
		cmd.Flag("via").Usage += ": " + strings.Join(question.InstallerNames(), ", ")
		printHelp(cmd, args)
	})
	_ = cmd.RegisterFlagCompletionFunc("via", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return question.InstallerNames(), cobra.ShellCompDirectiveNoFileComp
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) < 2 {
			return usageError(cmd, "can takes a subject and a question, such as user/alice get pods")
		}
		return c.run(cmd.Context(), args)
	}
	return cmd
}

func (c *can) run(ctx context.Context, args []string) error {
	who, err := c.parseWho(args[0])
	if err != nil {
		return err
	}
	if _, isAccount := who.Account(); !isAccount && c.fixFormat != string(remedy.RBAC) {
		return errors.New("markers and CSVs grant to an operator's account: drop --fix-format")
	}
	options, err := c.options("", c.files...)
	if err != nil {
		return err
	}
	prepare := c.prepareQuestion
	if args[1] == installTask {
		prepare = c.prepareInstall
	}
	q, err := prepare(ctx, args[1:])
	if err != nil {
		return err
	}
	view, options, err := c.open(ctx, "", options)
	if err != nil {
		return err
	}
	options.Namespace = q.namespace
	doctor := diagnose.New(ctx, view, options)
	if who, err = identify(ctx, doctor, who); err != nil {
		return err
	}
	r, err := q.ask(doctor, who)
	if err != nil {
		return err
	}
	return c.finish(r, ending{again: func(string) []string { return c.again(args, q.namespace) }})
}

func (c *can) prepareQuestion(ctx context.Context, words []string) (asking, error) {
	if len(c.files) > 0 || c.via != "" {
		return asking{}, errors.New("-f and --via belong to the question install: ask that, or drop them")
	}
	asked, err := question.Parse(words)
	if err != nil {
		return asking{}, err
	}
	namespace, err := c.askedNamespace()
	return asking{namespace, func(doctor *diagnose.Doctor, who subject.Who) (*report.Report, error) {
		return doctor.Can(ctx, who, asked, namespace)
	}}, err
}

func (c *can) prepareInstall(ctx context.Context, words []string) (asking, error) {
	tool := cmp.Or(c.via, question.InstallerNames()[0])
	switch {
	case len(c.files) == 0 || len(words) > 1:
		return asking{}, errors.New("install takes its manifests from -f: pass a file, a folder, or - with the output of helm template")
	case c.allNamespaces:
		return asking{}, errors.New("an install goes into one namespace: pass that with -n, and drop -A")
	}
	if err := oneOf("via", tool, question.InstallerNames()); err != nil {
		return asking{}, err
	}
	files, err := cluster.ReadFiles(c.files, c.In)
	if err != nil {
		return asking{}, err
	}
	namespace, err := c.installNamespace(files)
	if err != nil {
		return asking{}, err
	}
	install, err := files.Install(namespace)
	return asking{namespace, func(doctor *diagnose.Doctor, who subject.Who) (*report.Report, error) {
		return doctor.CanInstall(ctx, who, need.Install{Install: install, Tool: question.InstallerNamed(tool)})
	}}, err
}

// installNamespace returns that of -n, else the one that the manifests were rendered for, else the context's.
func (c *can) installNamespace(files *cluster.Files) (string, error) {
	if *c.connection.Namespace == "" {
		if shown, err := files.RenderedFor(); err != nil || shown != metav1.NamespaceDefault {
			return shown, err
		}
	}
	return c.namespace(c.offline())
}

// again returns the arguments that put the same question. They name the namespace, which the context may not have later.
func (c *can) again(args []string, namespace string) []string {
	words := slices.Concat([]string{"can"}, args, []string{"-A"})
	if namespace != "" {
		words[len(words)-1] = "--namespace=" + namespace
	}
	for _, file := range c.files {
		words = append(words, "-f", file)
	}
	if c.via != "" {
		words = append(words, "--via", c.via)
	}
	return words
}
