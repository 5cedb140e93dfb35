package plugin

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/cli-runtime/pkg/resource"
)

// choice is a flag that takes one of a few words. The first is its default.
type choice struct {
	value string
	words []string
}

func newChoice(words ...string) *choice { return &choice{words[0], words} }

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.words, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.words, value) {
		return fmt.Errorf("it must be one of %s", strings.Join(c.words, ", "))
	}
	c.value = value
	return nil
}

func addOutputFlag(cmd *cobra.Command, more ...string) *choice {
	format := newChoice(append([]string{"text", "json", "yaml"}, more...)...)
	cmd.Flags().VarP(format, "output", "o", "Output format")
	return format
}

// print prints the report in a format for programs, or else calls text.
func (p *program) print(format *choice, report any, text func()) error {
	switch format.value {
	case "json":
		return p.out.JSON(report)
	case "yaml":
		return p.out.YAML(report)
	}
	text()
	return nil
}

func (p *program) addStateFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&p.state, "state", nil, "File or folder of manifests that stands in for the cluster; may be repeated")
}

// selector is the flag -l.
type selector struct{ labels.Selector }

func (s *selector) Type() string { return "string" }

func (s *selector) Set(value string) (err error) {
	s.Selector, err = labels.Parse(value)
	return err
}

// subjects are the flags that say which objects a command is about.
type subjects struct {
	files         resource.FilenameOptions
	selector      selector
	allNamespaces bool
}

func (s *subjects) addSelectorFlag(cmd *cobra.Command) {
	s.selector.Selector = labels.Everything()
	cmd.Flags().VarP(&s.selector, "selector", "l", "Only objects with these labels, such as app=web")
}

func (s *subjects) addFileFlags(cmd *cobra.Command) {
	s.addSelectorFlag(cmd)
	flags := cmd.Flags()
	flags.StringSliceVarP(&s.files.Filenames, "filename", "f", nil, "File, folder or URL of manifests, or - for standard input")
	flags.StringVarP(&s.files.Kustomize, "kustomize", "k", "", "Folder of a kustomization")
	flags.BoolVarP(&s.files.Recursive, "recursive", "R", false, "Read the folders of -f recursively")
}

func (s *subjects) addAllNamespacesFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVarP(&s.allNamespaces, "all-namespaces", "A", false, "Look in every namespace")
}

func (s *subjects) hasFiles() bool { return len(s.files.Filenames) > 0 || s.files.Kustomize != "" }

// filesOrNames is the cobra.PositionalArgs of a command that takes either.
func (s *subjects) filesOrNames(_ *cobra.Command, args []string) error {
	if s.hasFiles() == (len(args) > 0) {
		return errors.New("give either TYPE/NAME, or manifests with -f or -k")
	}
	return nil
}
