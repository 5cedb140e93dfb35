// Package plugin is the command line of kubectl-healthgate: one file for each command's flags, help
// and exit code. The packages below it do the work.
package plugin

import (
	"context"
	"flag"
	"io"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericclioptions"
	"k8s.io/klog/v2"

	"github.com/healthgate/healthgate/internal/plugin/screen"
	"github.com/healthgate/healthgate/internal/version"
	"github.com/healthgate/healthgate/pkg/object"
)

// The exit codes. Where several apply, the highest is returned.
const (
	exitPass = iota
	exitFail
	exitCouldNotTell
)

// program is what all commands share.
type program struct {
	out, errOut *screen.Screen
	connection  *genericclioptions.ConfigFlags
	// state holds the files that stand in for the cluster.
	state []string
	// earlyState, if set, returns a reading of them that is already under way.
	earlyState func() ([]*object.Object, error)
	code       int
}

// Run runs the plugin and returns its exit code.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	p := &program{out: screen.New(stdout), errOut: screen.New(stderr), connection: genericclioptions.NewConfigFlags(true)}
	root := p.rootCommand()
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	p.report(root.ExecuteContext(ctx))
	p.report(p.out.Flush())
	return p.code
}

func (p *program) rootCommand() *cobra.Command {
	color := newChoice("auto", "always", "never")
	root := &cobra.Command{
		Use:         "kubectl-healthgate",
		Annotations: map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl healthgate"},
		Short:       "Check the health of what an object relies on",
		Long: `Check the health of what an object relies on, with the engine of the healthgate webhook and
your own credentials.

Exit codes: 0 passes, 1 would be denied or failed, 2 could not tell.`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRun: func(*cobra.Command, []string) {
			if color.value != "auto" {
				p.out.Color, p.errOut.Color = color.value == "always", color.value == "always"
			}
		},
	}
	flags := root.PersistentFlags()
	// Nothing is cached.
	p.connection.CacheDir = nil
	p.connection.AddFlags(flags)
	flags.Var(color, "color", "When to colour the output")
	logging := flag.NewFlagSet("klog", flag.ContinueOnError)
	klog.InitFlags(logging)
	flags.AddGoFlag(logging.Lookup("v"))
	root.AddCommand(p.checkCommand(), p.explainCommand(), p.statusCommand(), p.waitCommand(), p.overrideCommand(), p.freezeCommand(),
		p.healthCommand(), p.testCommand(), p.importCommand(), p.doctorCommand(), p.versionCommand())
	p.completeFlags(root)
	return root
}

func (p *program) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the plugin's version",
		Args:  cobra.NoArgs,
		Run:   func(*cobra.Command, []string) { p.out.Linef("kubectl-healthgate %s", version.String()) },
	}
}

// fail notes that the answer is no.
func (p *program) fail() { p.code = max(p.code, exitFail) }

// report prints why something could not be told. Nil errors are skipped.
func (p *program) report(problems ...error) {
	for _, problem := range problems {
		if joined, isJoined := problem.(interface{ Unwrap() []error }); isJoined {
			p.report(joined.Unwrap()...)
		} else if problem != nil {
			p.code = exitCouldNotTell
			p.diagnose(screen.Red("error:"), problem.Error())
		}
	}
}

// warn prints what the answer leaves out. Nil errors are skipped.
func (p *program) warn(problems ...error) {
	for _, problem := range problems {
		if problem != nil {
			p.diagnose(screen.Yellow("Warning:"), problem.Error())
		}
	}
}

// reportIncomplete prints, once each, the reasons why an answer may leave out prerequisites. An answer
// that shows nothing wrong is then no all-clear, so the command could not tell.
func (p *program) reportIncomplete(allClear bool, reasons ...error) {
	printed := map[string]bool{}
	for _, reason := range reasons {
		if reason == nil || printed[reason.Error()] {
			continue
		}
		printed[reason.Error()] = true
		if allClear {
			p.report(reason)
		} else {
			p.warn(reason)
		}
	}
}

func (p *program) diagnose(label screen.Span, text string) {
	// Run reports a failure of the standard output, and one of the standard error has nowhere to go.
	_ = p.out.Flush()
	p.errOut.Line(label, screen.Plain(" "+text))
	_ = p.errOut.Flush()
}
