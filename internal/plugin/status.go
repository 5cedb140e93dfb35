package plugin

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/healthgate/healthgate/internal/plugin/status"
)

func (p *program) statusCommand() *cobra.Command {
	var s subjects
	cmd := &cobra.Command{
		Use:   "status",
		Short: "List the unhealthy prerequisites, and what each holds up",
		Long: `List each unhealthy prerequisite of the objects in a namespace, with its root cause and what the
gates do about changes to those objects. What denies the most comes first.`,
		Example: `  kubectl healthgate status -n prod
  kubectl healthgate status -A -o wide`,
		Args: cobra.NoArgs,
	}
	s.addSelectorFlag(cmd)
	s.addAllNamespacesFlag(cmd)
	p.addStateFlag(cmd)
	format := addOutputFlag(cmd, "wide")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		v, err := p.open(cmd.Context(), nil)
		if err != nil {
			return err
		}
		namespace := p.namespace()
		if s.allNamespaces {
			namespace = ""
		}
		report, failures := status.Survey(cmd.Context(), v, namespace, s.selector.Selector)
		p.reportIncomplete(len(report.Results) == 0, append(report.Incomplete, v.UnreadGates, v.UnreadRules)...)
		if len(report.Hidden) > 0 {
			p.warn(fmt.Errorf("left out what you may not list: %s", strings.Join(report.Hidden, ", ")))
		}
		return errors.Join(p.print(format, report, func() { status.Print(p.out, report, format.value == "wide") }), errors.Join(failures...))
	}
	return cmd
}
