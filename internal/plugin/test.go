package plugin

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/healthgate/healthgate/internal/plugin/screen"
	"github.com/healthgate/healthgate/pkg/rules/ruletest"
)

func (p *program) testCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "test DIR",
		Short: "Run the health_test.yaml files below a folder",
		Long: `Run every health_test.yaml below a folder, as Argo CD does. A case is judged by the folder's
health.lua or HealthRule for its kind. No cluster is needed.`,
		Example:           "  kubectl healthgate test ./resource_customizations",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(_ *cobra.Command, args []string) error { return p.runCases(args[0]) },
	}
}

func (p *program) runCases(dir string) error {
	tree, err := openFolder(dir)
	if err != nil {
		return err
	}
	outcomes, err := ruletest.Run(tree)
	if err != nil {
		return fmt.Errorf("%s: %w", dir, err)
	}
	if len(outcomes) == 0 {
		return fmt.Errorf("found no cases in any %s below %s", ruletest.CaseFile, dir)
	}
	failed := 0
	for _, outcome := range outcomes {
		if outcome.Failure != nil {
			failed++
			p.fail()
			p.out.Line(screen.Red("FAIL"), screen.Plain(" "+filepath.Join(dir, outcome.File)+": "+outcome.Name))
			p.out.Line(screen.Plain("     " + outcome.Failure.Error()))
		}
	}
	p.out.Linef("%d passed, %d failed", len(outcomes)-failed, failed)
	return nil
}

func openFolder(dir string) (fs.FS, error) {
	info, err := os.Stat(dir)
	if err == nil && !info.IsDir() {
		err = fmt.Errorf("%s is not a folder", dir)
	}
	return os.DirFS(dir), err
}
