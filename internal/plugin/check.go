package plugin

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/check"
)

func (p *program) checkCommand() *cobra.Command {
	var s subjects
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
	format, failOn := addOutputFlag(cmd), addFailOnFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		manifests, err := p.readManifests(&s)
		if err != nil {
			return err
		}
		v, err := p.open(cmd.Context(), manifests)
		if err != nil {
			return err
		}
		results, problems := check.Run(cmd.Context(), v, manifests)
		for _, result := range results {
			if failOn.fails(result.Action()) {
				p.fail()
			}
		}
		err = p.print(format, check.NewReport(results), func() { check.Print(p.out, results) })
		return errors.Join(err, errors.Join(problems...), errors.Join(uncertainties(results)...))
	}
	return cmd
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
