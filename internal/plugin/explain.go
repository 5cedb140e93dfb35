package plugin

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/healthgate/healthgate/internal/plugin/explain"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

func (p *program) explainCommand() *cobra.Command {
	var s subjects
	cmd := &cobra.Command{
		Use:   "explain (TYPE[/NAME] | -f FILE)",
		Short: "Draw what an object relies on, and mark the root cause",
		Long: `Draw the tree of what an object relies on, and of what the gates require of it, with the health
of each. The root cause of each failure is marked.`,
		Example: `  kubectl healthgate explain -n prod httproute/web

  # After a denied create, when there is no object to name
  kubectl healthgate explain -n prod -f route.yaml

  kubectl healthgate explain -n prod deployment/orders -o mermaid`,
		Args:              s.filesOrNames,
		ValidArgsFunction: p.completeObjects,
	}
	s.addFileFlags(cmd)
	s.addAllNamespacesFlag(cmd)
	p.addStateFlag(cmd)
	dependents := cmd.Flags().Bool("dependents", false, "Draw what relies on the object as a parent instead")
	format := addOutputFlag(cmd, "mermaid")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		v, objects, err := p.objects(cmd.Context(), &s, args)
		if err != nil {
			return err
		}
		trees, failures := make([]*explain.Node, len(objects)), make([]error, len(objects))
		source := v.Dependents()
		view.Each(len(objects), func(i int) {
			if *dependents {
				trees[i], failures[i] = dependentsTree(cmd.Context(), v, source, objects[i].Key)
			} else {
				trees[i], failures[i] = tree(cmd.Context(), v, objects[i], s.hasFiles())
			}
			if failures[i] != nil {
				failures[i] = fmt.Errorf("%s: %w", objects[i].Key, failures[i])
			}
		})
		p.report(failures...)
		trees = slices.DeleteFunc(trees, func(tree *explain.Node) bool { return tree == nil })
		var incomplete []error
		for _, tree := range trees {
			incomplete = append(incomplete, tree.Incomplete)
		}
		p.reportIncomplete(slices.ContainsFunc(trees, func(tree *explain.Node) bool { return tree.Incomplete != nil && tree.AllClear() }), incomplete...)
		return p.print(format, explain.Report{Results: trees}, func() {
			if format.value == "mermaid" {
				explain.Mermaid(p.out, trees)
			} else {
				explain.Print(p.out, trees, v.Now)
			}
		})
	}
	return cmd
}

// dependentsTree also takes an object that is not there: its dependents may be.
func dependentsTree(ctx context.Context, v *view.View, source graph.DependentSource, key object.Key) (*explain.Node, error) {
	assessment, err := v.Graph().Assess(ctx, key, rules.Link{Via: graph.ViaDependsOn, Target: key})
	if err != nil {
		return nil, err
	}
	return explain.DependentsTree(ctx, v, source, key, assessment.State), nil
}

// tree gives a manifest the prerequisites that it would have, and the health that its object has now.
func tree(ctx context.Context, v *view.View, obj *object.Object, isManifest bool) (*explain.Node, error) {
	live := obj
	if isManifest {
		change, err := v.Predict(ctx, obj)
		switch {
		case change == nil:
			return nil, err
		case err != nil:
			return explain.Tree(ctx, v, change.Object, nil, health.State{Status: health.Unknown, Message: err.Error()}), nil
		case change.Old == nil:
			return explain.Tree(ctx, v, change.Object, nil, health.State{Message: "not created yet"}), nil
		}
		live, obj = change.Old, change.Object
	}
	state, err := v.Health(ctx, live)
	if err != nil {
		return nil, err
	}
	return explain.Tree(ctx, v, obj, live, state), nil
}
