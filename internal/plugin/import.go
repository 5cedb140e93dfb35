package plugin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/resource"

	"github.com/healthgate/healthgate/internal/plugin/argocd"
	"github.com/healthgate/healthgate/internal/plugin/input"
	"github.com/healthgate/healthgate/pkg/object"
)

func (p *program) importCommand() *cobra.Command {
	argo := &cobra.Command{
		Use:   "argocd [DIR | -f FILE]",
		Short: "Print Argo CD's health customizations as HealthRules",
		Long: `Print a HealthRule for each health customization in the ConfigMap argocd-cm, or for each
GROUP/KIND/health.lua in a folder. The ConfigMap is read from a file, or else from the namespace
"argocd" unless -n names another.`,
		Example: `  kubectl healthgate import argocd > rules.yaml
  kubectl healthgate import argocd -f argocd-cm.yaml
  kubectl healthgate import argocd ./resource_customizations`,
		Args: cobra.MaximumNArgs(1),
	}
	p.addStateFlag(argo)
	file := argo.Flags().StringP("filename", "f", "", "File that holds argocd-cm, or - for standard input")
	argo.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 && *file != "" {
			return errors.New("give either a folder or -f")
		}
		scripts, err := p.argoScripts(cmd.Context(), cmp.Or(append(args, *file)...))
		if err != nil {
			return err
		}
		return p.printRules(scripts)
	}
	cmd := &cobra.Command{
		Use: "import argocd", Short: "Print another tool's health checks as HealthRules", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New(`say what to import: "import argocd"`) },
	}
	cmd.AddCommand(argo)
	return cmd
}

func (p *program) argoScripts(ctx context.Context, path string) (argocd.Scripts, error) {
	if tree, err := openFolder(path); err == nil {
		return argocd.FromFolder(tree)
	}
	configMap, err := p.argoConfigMap(ctx, path)
	if err != nil {
		return nil, err
	}
	return argocd.FromConfigMap(configMap)
}

func (p *program) argoConfigMap(ctx context.Context, file string) (*object.Object, error) {
	key := object.Key{Kind: "ConfigMap", Namespace: cmp.Or(*p.connection.Namespace, "argocd"), Name: argocd.ConfigMap}
	if file != "" {
		read := input.Read(resource.FilenameOptions{Filenames: []string{file}})
		objects, problems := read.Objects, read.Problems
		if i := slices.IndexFunc(objects, func(obj *object.Object) bool { return obj.Kind == key.Kind && obj.Name == key.Name }); i >= 0 {
			return objects[i], errors.Join(problems...)
		}
		return nil, cmp.Or(errors.Join(problems...), fmt.Errorf("%s holds no ConfigMap %s", file, key.Name))
	}
	*p.connection.Namespace = key.Namespace
	v, err := p.open(ctx, nil)
	if err != nil {
		return nil, err
	}
	configMap, err := v.Object(ctx, key, "")
	if err == nil && configMap == nil {
		err = fmt.Errorf("%s does not exist: name Argo CD's namespace with -n", key)
	}
	return configMap, err
}

func (p *program) printRules(scripts argocd.Scripts) error {
	documents, problems := scripts.Rules()
	for i, document := range documents {
		if i > 0 {
			p.out.Linef("---")
		}
		problems = append(problems, p.out.YAML(document))
	}
	if len(scripts) == 0 {
		p.warn(errors.New("found no health customizations"))
	}
	if replaced := argocd.Replaced(documents); len(replaced) > 0 {
		p.warn(fmt.Errorf("these rules replace built-in scripts, and what they call Degraded can deny: %s", strings.Join(replaced, ", ")))
	}
	return errors.Join(problems...)
}
