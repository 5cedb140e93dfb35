package ruletest

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Outcome is how a case went.
type Outcome struct {
	Case
	// Failure is nil if the case passed.
	Failure error
}

// Run runs every case in a tree, without the adjustments that the engine makes. A case is judged by
// the tree's script or HealthRule for its object's kind, else by the script beside it, else, where a
// HealthRule without a script names the kind, by what healthgate ships.
func Run(tree fs.FS) ([]Outcome, error) {
	cases, err := Load(tree)
	if err != nil {
		return nil, err
	}
	documents, err := healthRules(tree)
	if err != nil {
		return nil, err
	}
	r := runner{tree, rules.ReadFolder(tree), documents, rules.NewSet(documents, nil), map[string]health.Evaluator{}}
	outcomes := make([]Outcome, len(cases))
	for i, c := range cases {
		outcomes[i] = Outcome{c, r.run(c)}
	}
	return outcomes, nil
}

func healthRules(tree fs.FS) (documents []v1alpha1.HealthRule, err error) {
	err = walk(tree, func(file string) error {
		if !slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(file)) || path.Base(file) == CaseFile {
			return nil
		}
		text, err := manifest.ReadText(tree, file)
		if err != nil || !strings.Contains(text, v1alpha1.HealthRuleKind.Kind) {
			return err
		}
		objects, err := manifest.Parse(text)
		for _, obj := range objects {
			if obj.GroupKind() == v1alpha1.HealthRuleKind {
				documents = append(documents, v1alpha1.HealthRule{})
				err = errors.Join(err, obj.Decode(&documents[len(documents)-1]))
			}
		}
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		return nil
	})
	return documents, err
}

type runner struct {
	tree      fs.FS
	folder    rules.Folder
	documents []v1alpha1.HealthRule
	set       *rules.Set
	compiled  map[string]health.Evaluator
}

func (r runner) run(c Case) error {
	if c.Err != nil {
		return c.Err
	}
	evaluator, err := r.evaluator(c)
	if err != nil {
		return err
	}
	result, err := evaluator.Evaluate(c.Object)
	if err != nil {
		return err
	}
	return c.Want.Check(result)
}

func (r runner) evaluator(c Case) (health.Evaluator, error) {
	kind := c.Object.GroupKind()
	if file, found := r.folder.Find(kind); found {
		return r.script(file)
	}
	named, scripted := false, false
	for _, document := range r.documents {
		if rules.Matches(document.Spec.Target, kind) {
			named, scripted = true, scripted || document.Spec.Health != nil
		}
	}
	beside := path.Join(path.Dir(c.File), rules.ScriptFile)
	if _, err := fs.Stat(r.tree, beside); err == nil && !scripted {
		return r.script(beside)
	}
	if !named {
		return nil, fmt.Errorf("found no %s and no HealthRule for %s", rules.ScriptFile, kind)
	}
	return r.set.For(kind).Evaluator, nil
}

func (r runner) script(file string) (health.Evaluator, error) {
	if r.compiled[file] == nil {
		source, err := manifest.ReadText(r.tree, file)
		if err != nil {
			return nil, err
		}
		r.compiled[file], err = rules.Sandboxed(source)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
	}
	return r.compiled[file], nil
}
