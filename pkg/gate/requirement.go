package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/expression"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// maxMembers bounds the findings about the members of one selection. The worst are kept.
const maxMembers = 20

var viaRequirement = &rules.Reference{Reference: v1alpha1.Reference{Name: "requires", Role: v1alpha1.Parent}}

type requirement struct {
	v1alpha1.Requirement
	name     *expression.Expression
	selector *graph.Selector
	// teamGate confines the requirement to the changed object's namespace.
	teamGate bool
	// err is why the requirement cannot be checked.
	err error
}

// shortfall is how a strict requirement is not met.
type shortfall struct {
	// text completes a sentence that begins with the target. It is "" if the state says it all.
	text string
	// detail is for those who may read the target.
	detail string
	// members are those of a selection that do not count. The text then stands alone.
	members graph.Selection
	quorum  bool
}

func (c *compiler) requirement(field string, source v1alpha1.Requirement, gateNamespace string) *requirement {
	r := &requirement{Requirement: source, teamGate: gateNamespace != ""}
	var own compiler
	if len(slices.DeleteFunc([]bool{source.Name != "", source.NameExpression != "", source.Selector != nil}, func(given bool) bool { return !given })) != 1 {
		own.note(field, errors.New("give exactly one of name, nameExpression and selector"))
	}
	if source.NameExpression != "" {
		var err error
		r.name, err = changeScope.Compile(source.NameExpression, expression.String)
		own.note(field+".nameExpression", err)
	}
	if source.Selector != nil {
		r.selector = &graph.Selector{Selector: own.selector(field+".selector", source.Selector)}
	}
	if source.MinHealthy != nil {
		_, err := intstr.GetScaledValueFromIntOrPercent(source.MinHealthy, 1, true)
		own.note(field+".minHealthy", err)
	}
	if r.teamGate && source.Namespace != "" && source.Namespace != gateNamespace {
		own.note(field+".namespace", errors.New("a HealthGate requires only within its own namespace"))
	}
	if len(own.problems) > 0 {
		r.err, c.problems = errors.New(strings.Join(own.problems, "; ")), append(c.problems, own.problems...)
	}
	return r
}

func (q *requirement) strict() bool {
	return q.MinHealthy != nil || q.HealthyFor != nil || q.SameImages
}

func (q *requirement) healthyFor() time.Duration {
	if q.HealthyFor == nil {
		return 0
	}
	return q.HealthyFor.Duration
}

// target returns what the requirement means for a change. A selection has no name.
func (e *Engine) target(q *requirement, from object.Key, change *Change) (object.Key, error) {
	key := e.Kinds.Scope(object.NewKey(q.Schema(), cmp.Or(q.Namespace, from.Namespace), q.Name))
	switch {
	case q.err != nil:
		return key, q.err
	case q.teamGate && key.Namespace == "":
		return key, fmt.Errorf("a HealthGate cannot require the cluster-scoped kind %s", q.Kind)
	case q.name == nil:
		return key, nil
	}
	name, err := q.name.Text(change.variable)
	if err == nil && name == "" {
		err = errors.New("it gave no name")
	}
	if key.Name = name; err != nil {
		return key, fmt.Errorf("nameExpression: %w", err)
	}
	return key, nil
}

// check returns what is wrong with a requirement, if anything is.
func (r *review) check(ctx context.Context, g graph.Graph, q *requirement) []outcome {
	target, err := r.target(q, r.Object.Key, r.Change)
	o := outcome{Assessment: graph.Assessment{Target: target}, err: err}
	switch {
	case err != nil:
	case q.selector != nil:
		return r.checkSelection(ctx, g, q, target)
	case target == r.Object.Key:
		return nil
	default:
		if o.Assessment, o.err = g.Assess(ctx, r.Object.Key, rules.Link{Via: viaRequirement, Target: target}); o.err == nil && q.strict() {
			r.applyStrictness(q, &o)
		}
	}
	if o.err == nil && o.shortfall == nil && o.Fine() {
		return nil
	}
	return []outcome{o}
}

// applyStrictness notes how one object falls short, or makes it Unknown if that cannot be told.
func (r *review) applyStrictness(q *requirement, o *outcome) {
	unknown := func(why string) { o.State = health.State{Status: health.Unknown, Message: why} }
	if o.Status != health.Healthy {
		if o.Status != "" {
			o.shortfall = &shortfall{}
		}
		return
	}
	if q.SameImages {
		images := r.memo.images(r)
		if len(images) == 0 || len(o.Record.Images) == 0 {
			unknown("sameImages needs a pod template on both sides")
			return
		}
		absent := slices.DeleteFunc(slices.Clone(images), func(image string) bool { return slices.Contains(o.Record.Images, image) })
		if len(absent) > 0 {
			o.shortfall = &shortfall{text: "does not run " + strings.Join(absent, ", "), detail: "it runs " + strings.Join(o.Record.Images, ", ")}
			return
		}
	}
	switch age := r.Now.Sub(o.Since); {
	case q.healthyFor() == 0:
	case o.Since.IsZero():
		unknown("it does not say since when it is Healthy")
	case age < q.healthyFor():
		o.shortfall = &shortfall{text: fmt.Sprintf("is Healthy for %s of the %s required", Age(age), exactly(q.healthyFor()))}
	}
}

func (r *review) checkSelection(ctx context.Context, g graph.Graph, q *requirement, target object.Key) []outcome {
	whole := outcome{Assessment: graph.Assessment{Target: target}}
	members, state, err := g.Select(ctx, graph.Query{Kind: q.Schema(), Namespace: target.Namespace, Selector: q.selector})
	if whole.State, whole.err = state, err; err != nil || state.Status == health.Unknown {
		return []outcome{whole}
	}
	needed := max(len(members), 1)
	if q.MinHealthy != nil {
		// Any share of nothing is nothing, but an empty selection falls short.
		needed, _ = intstr.GetScaledValueFromIntOrPercent(q.MinHealthy, needed, true)
	}
	counted := members.Healthy(q.healthyFor(), r.Now)
	if counted >= needed && !q.SameImages {
		return nil
	}
	if q.SameImages {
		counted = 0
	}
	var short []outcome
	for _, member := range members[counted:] {
		o := outcome{Assessment: graph.Assessment{Target: member.Key, State: member.At(r.Now), Record: member}}
		if q.strict() {
			r.applyStrictness(q, &o)
		}
		if o.shortfall != nil || !o.Fine() {
			short = append(short, o)
		}
	}
	slices.SortStableFunc(short, func(a, b outcome) int { return cmp.Compare(b.Severity(), a.Severity()) })
	whole.includesSelf = slices.ContainsFunc(short, func(o outcome) bool { return o.Target == r.Object.Key })
	switch healthy := len(members) - len(short); {
	case healthy >= needed:
		return nil
	case q.strict() || len(members) == 0:
		q.describeQuorum(&whole, short, len(members), needed)
		return []outcome{whole}
	}
	short = slices.DeleteFunc(short, func(o outcome) bool { return o.Target == r.Object.Key })
	for i := range short {
		short[i].includesSelf = whole.includesSelf
	}
	return short[:min(len(short), maxMembers)]
}

// selection names the objects that the selector selects.
func (q *requirement) selection(namespace string) string {
	selected := q.Kind + " objects"
	if namespace != "" {
		selected += " in " + namespace
	}
	if !q.selector.Empty() {
		selected += " with " + q.selector.String()
	}
	return selected
}

func (q *requirement) describeQuorum(whole *outcome, short []outcome, total, needed int) {
	selected := q.selection(whole.Target.Namespace)
	if total == 0 {
		whole.State = health.State{Status: health.Missing, Message: "there are no " + selected}
		if q.strict() {
			whole.shortfall = &shortfall{}
		}
		return
	}
	whole.shortfall = &shortfall{quorum: true}
	healthy, unknown := total-len(short), 0
	for _, o := range short {
		whole.shortfall.members = append(whole.shortfall.members, o.Record)
		if o.Status == health.Unknown {
			unknown++
		}
	}
	text := fmt.Sprintf("%d of %d %s are Healthy", healthy, total, selected)
	if q.HealthyFor != nil {
		text += " for " + exactly(q.healthyFor())
	}
	if q.SameImages {
		text += " on the same images"
	}
	text += fmt.Sprintf(", short of the %d", needed)
	if q.MinHealthy != nil && q.MinHealthy.Type == intstr.String {
		text += " (" + q.MinHealthy.StrVal + ")"
	}
	whole.shortfall.text, whole.Status = text+" required", health.Degraded
	if healthy+unknown >= needed {
		whole.shortfall.text, whole.Status = fmt.Sprintf("%s required, but %d are Unknown", text, unknown), health.Unknown
	}
}
