package plugin

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/healthgate/healthgate/internal/plugin/check"
	"github.com/healthgate/healthgate/internal/plugin/screen"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/internal/plugin/wait"
	"github.com/healthgate/healthgate/pkg/health"
)

type waitOptions struct {
	subjects
	checkOptions
	schedule wait.Schedule
	soak     wait.Soak
	failOn   threshold
}

func (p *program) waitCommand() *cobra.Command {
	var o waitOptions
	cmd := &cobra.Command{
		Use:   "wait (-f FILE | TYPE[/NAME])",
		Short: "Wait until manifests would pass, or until objects are Healthy",
		Long: `Wait until "check" would pass the manifests, or until the named objects are Healthy. An object
that does not exist yet is waited for. The exit code is 1 if the time runs out.`,
		Example: `  kubectl healthgate wait -n prod -f release.yaml --timeout 10m && kubectl apply -n prod -f release.yaml

  kubectl healthgate wait -n staging deployment/orders --healthy-for 30m --timeout 1h`,
		Args:              o.filesOrNames,
		ValidArgsFunction: p.completeObjects,
	}
	o.addFileFlags(cmd)
	o.addAllNamespacesFlag(cmd)
	p.addStateFlag(cmd)
	o.addServerDryRunFlag(cmd)
	o.failOn = addFailOnFlag(cmd)
	cmd.Flags().DurationVar(&o.schedule.Timeout, "timeout", 5*time.Minute, "How long to wait; 0 looks once")
	cmd.Flags().DurationVar(&o.schedule.Interval, "interval", 2*time.Second, "The pause between two looks")
	cmd.Flags().DurationVar(&o.soak.For, "healthy-for", 0, "How long the named objects must have been Healthy")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		err = o.validate(p.state)
		if err == nil && o.hasFiles() {
			err = p.waitForManifests(cmd.Context(), &o)
		} else if err == nil {
			err = p.waitForHealth(cmd.Context(), &o, args)
		}
		if errors.Is(err, wait.ErrTimeout) {
			p.fail()
			p.diagnose(screen.Red("error:"), fmt.Sprintf("timed out after %s", o.schedule.Timeout))
			return nil
		}
		return err
	}
	return cmd
}

func (o *waitOptions) validate(state []string) error {
	for _, name := range state {
		if info, err := os.Stat(name); name == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			return fmt.Errorf("--state %s cannot be read more than once: give a file or a folder", name)
		}
	}
	switch {
	case o.schedule.Interval <= 0 || o.schedule.Timeout < 0 || o.soak.For < 0:
		return errors.New("--interval must be positive, and --timeout and --healthy-for must not be negative")
	case o.serverDryRun && !o.hasFiles():
		return errors.New("--server-dry-run applies to manifests: give them with -f or -k")
	case o.hasFiles() && o.soak.For > 0:
		return errors.New("--healthy-for applies to TYPE/NAME: for manifests, a gate's healthyFor does that")
	}
	return nil
}

func (p *program) waitForManifests(ctx context.Context, o *waitOptions) error {
	manifests, err := p.readManifests(&o.subjects)
	// No wait mends a bad file.
	if err != nil || p.code != exitPass {
		return err
	}
	var results []check.Result
	err = wait.Until(ctx, p.out, o.schedule, func(ctx context.Context) ([]wait.Pending, error) {
		latest, problems, err := p.check(ctx, o.checkOptions, manifests)
		if err != nil {
			return nil, err
		}
		results = latest
		return wait.ForFindings(results, o.failOn.fails), errors.Join(problems...)
	})
	if err == nil {
		check.Print(p.out, results)
	}
	return err
}

func (p *program) waitForHealth(ctx context.Context, o *waitOptions, args []string) error {
	var found []view.Found
	err := wait.Until(ctx, p.out, o.schedule, func(ctx context.Context) (pending []wait.Pending, err error) {
		v, err := p.open(ctx, nil)
		if err != nil {
			return nil, err
		}
		// Without the cluster's rules, what it calls Degraded could pass for Healthy.
		if v.UnreadRules != nil {
			return nil, v.UnreadRules
		}
		found, err = v.Find(ctx, p.query(&o.subjects, args))
		if err == nil && len(found) == 0 {
			return []wait.Pending{{Line: []screen.Span{screen.Plain("no object is selected yet")}}}, nil
		}
		for _, f := range found {
			state := health.State{Status: health.Missing}
			if f.Object != nil {
				state, err = v.Health(ctx, f.Object)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", f.Key, err)
				}
			}
			pending = append(pending, o.soak.Pending(f.Key, state, v.Now)...)
		}
		return pending, err
	})
	if err != nil {
		return err
	}
	for _, f := range found {
		p.out.Line(screen.Bold(f.Key.String()), screen.Layout(" is "), screen.Green(string(health.Healthy)))
	}
	return nil
}
