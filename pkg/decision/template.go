package decision

import (
	"cmp"
	"context"
	"fmt"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
)

// resolveTemplates gives a workload that runs another object's pod template that template, before and
// after the change, so that every check and exception sees what really runs.
func (p policy) resolveTemplates(ctx context.Context, subject *checks.Subject, cluster Cluster) {
	_, borrows := subject.Rule.TemplateSource(subject.Object)
	if subject.Old != nil && !borrows {
		_, borrows = subject.Rule.TemplateSource(subject.Old)
	}
	if !borrows {
		return
	}
	// The read is live, since the cache keeps no templates. Most changes have no need of it.
	ungated := subject.Old != nil && subject.Rule.Unchanged(subject.Old, subject.Object) || len(p.match(subject)) == 0
	if ungated && !subject.Survey {
		return
	}
	source, resolved := cmp.Or(cluster.Live, cluster.Cached), *subject.Change
	var err error
	resolved.Object, err = p.withTemplate(ctx, source, subject.Object)
	if err == nil && subject.Old != nil {
		resolved.Old, err = p.withTemplate(ctx, source, subject.Old)
	}
	if err != nil {
		unchecked := *subject.Rule
		unchecked.Broken = fmt.Errorf("its pod template could not be read: %w", err)
		subject.Rule = &unchecked
		return
	}
	subject.Change = subject.Suppose(resolved)
}

func (p policy) withTemplate(ctx context.Context, source graph.Source, workload *object.Object) (*object.Object, error) {
	key, borrows := p.Rules.For(workload.GroupKind()).TemplateSource(workload)
	if !borrows {
		return workload, nil
	}
	record, err := source.Get(ctx, key)
	if err != nil || record == nil || record.Object == nil {
		return workload, err
	}
	return p.Rules.WithTemplateOf(workload, record.Object)
}
