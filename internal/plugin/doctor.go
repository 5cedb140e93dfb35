package plugin

import (
	"github.com/spf13/cobra"

	"github.com/healthgate/healthgate/internal/plugin/doctor"
	"github.com/healthgate/healthgate/internal/plugin/screen"
)

func (p *program) doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Prove that the webhook is being called, and examine its setup",
		Long: `Prove through the API server that the webhook is being called. Report the expiry of its
certificate, the gates and rules that are not Ready, and the permissions that it lacks, with the
ClusterRole that would grant them. Name the Argo CD Applications and Flux Kustomizations under which
a gate would not hold, or a release would not resume.

The proof is a dry-run create of a HealthGate in the namespace, so it needs the right to that.`,
		Example: `  kubectl healthgate doctor`,
		Args:    cobra.NoArgs,
	}
	format := addOutputFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		config, err := p.restConfig()
		if err != nil {
			return err
		}
		v, err := p.open(cmd.Context(), nil)
		if err != nil {
			return err
		}
		report := doctor.Examine(cmd.Context(), v, config, p.namespace())
		if report.Has(doctor.Failed) {
			p.fail()
		} else if report.Has(doctor.Unknown) {
			p.code = exitCouldNotTell
		}
		return p.print(format, report, func() { p.report(p.printExamination(report)) })
	}
	return cmd
}

func (p *program) printExamination(report *doctor.Report) error {
	styles := map[doctor.Outcome]func(string) screen.Span{
		doctor.OK: screen.Green, doctor.Warning: screen.Yellow, doctor.Failed: screen.Red, doctor.Unknown: screen.Yellow,
	}
	var rows [][]screen.Span
	for _, result := range report.Results {
		rows = append(rows, []screen.Span{styles[result.Outcome](string(result.Outcome)), screen.Plain(result.Check), screen.Plain(result.Message)})
	}
	p.out.Table(rows)
	if report.ClusterRole == nil {
		return nil
	}
	p.out.Line()
	p.out.Linef("# This ClusterRole would grant what is lacking:")
	return p.out.YAML(report.ClusterRole)
}
