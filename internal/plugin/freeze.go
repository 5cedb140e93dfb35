package plugin

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/healthgate/healthgate/internal/plugin/freeze"
	"github.com/healthgate/healthgate/pkg/display"
)

func (p *program) freezeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "freeze --for DURATION --reason TEXT",
		Short: "Hold rollouts in a namespace, or in all, for a while",
		Long: `Set a freeze, in a gate named ` + freeze.GateName + `. A second call replaces the first.
The exit code is 1 if the gate does not become Ready.`,
		Example: `  kubectl healthgate freeze -n prod --for 2h --reason "database failover"
  kubectl healthgate freeze -n prod --remove`,
		Args: cobra.NoArgs,
	}
	duration := cmd.Flags().Duration("for", 0, "How long it holds")
	reason := cmd.Flags().String("reason", "", "Why, for those whose changes are denied")
	remove := cmd.Flags().Bool("remove", false, "Lift the freeze now")
	all := cmd.Flags().BoolP("all-namespaces", "A", false, "The whole cluster")
	cmd.MarkFlagsMutuallyExclusive("remove", "reason")
	cmd.MarkFlagsMutuallyExclusive("remove", "for")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		why := strings.TrimSpace(display.Clean(*reason))
		switch {
		case *all && *p.connection.Namespace != "":
			return errors.New("give either --namespace or --all-namespaces")
		case !*remove && why == "":
			return errors.New("give a --reason")
		case !*remove && *duration < time.Second:
			return errors.New("give --for, of at least 1s")
		}
		client, err := p.client()
		if err != nil {
			return err
		}
		gate := freeze.Gate{Client: client}
		if !*all {
			gate.Namespace = p.namespace()
		}
		if *remove {
			return p.liftFreeze(cmd.Context(), gate)
		}
		return p.setFreeze(cmd.Context(), gate, time.Now().Add(*duration), why)
	}
	return cmd
}

func (p *program) setFreeze(ctx context.Context, gate freeze.Gate, until time.Time, reason string) error {
	if err := gate.Set(ctx, until, reason); err != nil {
		return err
	}
	p.out.Linef("%s sets a freeze until %s: %s", gate.Key(), until.UTC().Format(time.RFC3339), reason)
	whyNot, err := gate.AwaitReady(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("cannot tell whether the gate is Ready: %w", err)
	case whyNot != "":
		p.fail()
		p.out.Linef("The gate is not Ready, so the freeze may not hold: %s", whyNot)
	default:
		p.out.Linef("The gate is Ready")
	}
	return nil
}

func (p *program) liftFreeze(ctx context.Context, gate freeze.Gate) error {
	existed, err := gate.Remove(ctx)
	switch {
	case err != nil:
		return err
	case existed:
		p.out.Linef("%s is deleted, and its freeze is lifted", gate.Key())
	default:
		p.out.Linef("%s does not exist, so nothing is lifted", gate.Key())
	}
	return nil
}
