package plugin

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/display"
)

// completionTimeout keeps an unreachable cluster from freezing the shell.
const completionTimeout = 3 * time.Second

// completeFlags completes the values of the flags of a command, and of those below it.
func (p *program) completeFlags(cmd *cobra.Command) {
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		complete := map[string]cobra.CompletionFunc{"namespace": p.completeNamespaces, "context": p.completeContexts}[flag.Name]
		if choice, isChoice := flag.Value.(*choice); isChoice {
			complete = cobra.FixedCompletions(choice.words, cobra.ShellCompDirectiveNoFileComp)
		}
		if complete == nil {
			return
		}
		// It fails only for a flag that is not there, or is completed already.
		_ = cmd.RegisterFlagCompletionFunc(flag.Name, complete)
	})
	for _, below := range cmd.Commands() {
		p.completeFlags(below)
	}
}

func (p *program) completeContexts(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	config, _ := p.connection.ToRawKubeConfigLoader().RawConfig()
	return beginning(typed, slices.Sorted(maps.Keys(config.Contexts))), cobra.ShellCompDirectiveNoFileComp
}

func (p *program) completeNamespaces(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return beginning(typed, p.candidates(cmd.Context(), "namespaces", "")), cobra.ShellCompDirectiveNoFileComp
}

// completeObjects completes TYPE, TYPE/NAME, and the names after a TYPE.
func (p *program) completeObjects(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	kind, prefix := "", ""
	if before, _, hasSlash := strings.Cut(typed, "/"); hasSlash {
		kind, prefix = before, before+"/"
	} else if len(args) > 0 && !strings.Contains(args[0], "/") {
		kind = args[0]
	}
	return beginning(typed, p.candidates(cmd.Context(), kind, prefix)), cobra.ShellCompDirectiveNoFileComp
}

// candidates returns the names of a kind's objects, or for "" the kinds. A shell has no use for errors.
func (p *program) candidates(ctx context.Context, kind, prefix string) (words []string) {
	ctx, cancel := context.WithTimeout(ctx, completionTimeout)
	defer cancel()
	v, err := p.open(ctx, nil)
	if err != nil {
		return nil
	}
	if kind == "" {
		for _, info := range v.Engine.Kinds.All() {
			words = append(words, display.Clean(info.Resource().String()))
		}
		return words
	}
	found, _ := v.Find(ctx, view.Query{Args: []string{kind}, Namespace: p.namespace(), Selector: labels.Everything()})
	for _, f := range found {
		words = append(words, prefix+display.Clean(f.Key.Name))
	}
	return words
}

func beginning(typed string, words []string) []string {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, typed) })
}
