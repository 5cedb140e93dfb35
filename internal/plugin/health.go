package plugin

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/healthgate/healthgate/internal/plugin/screen"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

type healthReport struct {
	Results []healthResult `json:"results"`
}

type healthResult struct {
	object.Key
	Status  health.Status `json:"status"`
	Message string        `json:"message"`
	Serving bool          `json:"serving"`
	Since   time.Time     `json:"since,omitzero"`
	Rule    string        `json:"rule"`
}

func (p *program) healthCommand() *cobra.Command {
	var s subjects
	cmd := &cobra.Command{
		Use:   "health (TYPE[/NAME] | -f FILE)",
		Short: "Print the verdict on objects, and the rule that gave it",
		Long: `Print the verdict on objects, and the rule that gave it. A manifest is judged as it is written,
status included. The exit code does not depend on the verdict.`,
		Example: `  kubectl healthgate health -n infra gateway/edge
  kubectl healthgate health certificates -A

  # Try a HealthRule on a saved object
  kubectl healthgate health --state rule.yaml -f widget.yaml`,
		Args:              s.filesOrNames,
		ValidArgsFunction: p.completeObjects,
	}
	s.addFileFlags(cmd)
	s.addAllNamespacesFlag(cmd)
	p.addStateFlag(cmd)
	format := addOutputFlag(cmd)
	noHeaders := cmd.Flags().Bool("no-headers", false, "Leave out the table's first row")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		v, objects, err := p.objects(cmd.Context(), &s, args)
		if errors.Is(err, errNoCluster) && s.hasFiles() {
			p.warn(errors.New("no cluster is configured, so no HealthRule applies"))
			v, err = p.openFiles(nil, objects)
		}
		if err != nil {
			return err
		}
		p.warn(v.UnreadRules)
		states, failures := make([]health.State, len(objects)), make([]error, len(objects))
		view.Each(len(objects), func(i int) { states[i], failures[i] = v.Health(cmd.Context(), objects[i]) })
		var report healthReport
		var rows [][]screen.Span
		for i, obj := range objects {
			if failures[i] != nil {
				p.report(fmt.Errorf("%s: %w", obj.Key, failures[i]))
				continue
			}
			state, rule := states[i], v.Engine.Rules.For(obj.GroupKind()).Origin
			report.Results = append(report.Results, healthResult{obj.Key, state.Status, display.Clean(state.Message), state.Serving, state.Since, rule})
			rows = append(rows, []screen.Span{screen.Plain(obj.String()), screen.Status(state), screen.Age(state, v.Now), screen.Plain(rule), screen.Plain(state.Message)})
		}
		if !*noHeaders && len(rows) > 0 {
			rows = append([][]screen.Span{screen.Header("OBJECT", "STATUS", "FOR", "RULE", "MESSAGE")}, rows...)
		}
		return p.print(format, report, func() { p.out.Table(rows) })
	}
	return cmd
}
