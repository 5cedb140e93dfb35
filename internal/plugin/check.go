package plugin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/check"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/object"
)

func (p *program) checkCommand() *cobra.Command {
	var s subjects
	var o checkOptions
	cmd := &cobra.Command{
		Use:   "check (-f FILE | -k DIR)",
		Short: "Say what the gates would answer to manifests",
		Long: `Say what the gates would answer to each manifest: an update where the object exists, and else
a create. Nothing is written. Manifests of one call count as present for each other.`,
		Example: `  # Before applying a release
  helm template shop ./chart | kubectl healthgate check -n prod -f -

  # Against saved objects, with no cluster
  kubectl healthgate check --state ./cluster -f route.yaml --fail-on warn`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 || !s.hasFiles() {
				return errors.New("give the manifests with -f or -k")
			}
			return nil
		},
	}
	s.addFileFlags(cmd)
	p.addStateFlag(cmd)
	o.addServerDryRunFlag(cmd)
	cmd.Flags().TimeVar(&o.at, "at", time.Time{}, []string{time.RFC3339}, "Ask about another moment, in RFC 3339")
	cmd.MarkFlagsMutuallyExclusive("server-dry-run", "at")
	format, failOn := addOutputFlag(cmd), addFailOnFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		manifests, err := p.readManifests(&s)
		if err != nil {
			return err
		}
		results, problems, err := p.check(cmd.Context(), o, manifests)
		if err != nil {
			return err
		}
		for _, result := range results {
			if failOn.fails(result.Action()) {
				p.fail()
			}
		}
		err = p.print(format, check.NewReport(results), func() { check.Print(p.out, results) })
		return errors.Join(err, errors.Join(problems...))
	}
	return cmd
}

// checkOptions say whom to ask about manifests, and about which moment.
type checkOptions struct {
	serverDryRun bool
	at           time.Time
}

// addServerDryRunFlag must follow addStateFlag.
func (o *checkOptions) addServerDryRunFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.serverDryRun, "server-dry-run", false, "Ask the real webhook, which needs only the right to write the manifests")
	cmd.MarkFlagsMutuallyExclusive("server-dry-run", "state")
}

var errTryServerDryRun = errors.New("you lack a permission to read: --server-dry-run asks the webhook instead, and needs only the right to write the manifests")

// check returns the answers, and the problems that leave some open. After an error there are none.
func (p *program) check(ctx context.Context, o checkOptions, manifests []*object.Object) (results []check.Result, problems []error, err error) {
	if o.serverDryRun {
		config, err := p.restConfig()
		if err != nil {
			return nil, nil, err
		}
		results, problems = check.Server{Config: config, Namespace: p.namespace()}.Run(ctx, manifests)
		return results, append(problems, uncertainties(results)...), nil
	}
	v, err := p.open(ctx, manifests)
	if err != nil {
		return nil, nil, err
	}
	if !o.at.IsZero() {
		v.Now = o.at
	}
	results, problems = check.Run(ctx, v, manifests)
	problems = append(problems, uncertainties(results)...)
	if slices.ContainsFunc(problems, view.Forbidden) {
		problems = append(problems, errTryServerDryRun)
	}
	return results, problems, nil
}

func uncertainties(results []check.Result) (problems []error) {
	for _, result := range results {
		if result.Uncertain != nil {
			problems = append(problems, fmt.Errorf("%s: the webhook may answer otherwise: %w", result.Key, result.Uncertain))
		}
	}
	return problems
}

// threshold is the flag --fail-on.
type threshold struct{ *choice }

func addFailOnFlag(cmd *cobra.Command) threshold {
	failOn := threshold{newChoice("deny", "warn")}
	cmd.Flags().Var(failOn.choice, "fail-on", "The mildest answer that does not pass")
	return failOn
}

func (t threshold) fails(action v1alpha1.Action) bool {
	return action == v1alpha1.Deny || action == v1alpha1.Warn && t.value == "warn"
}
