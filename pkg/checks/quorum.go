package checks

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
)

// QuorumNotMet is for a selection of which too few objects count.
const QuorumNotMet Reason = "QuorumNotMet"

// maxMembers bounds the results about the members of one selection. The worst are kept.
const maxMembers = 20

// Select returns the objects that the requirement selects in a namespace, and how many of the leading
// ones have been Healthy for long enough. The assessment has a state if the objects cannot be read.
func (q *Requirement) Select(ctx context.Context, reader graph.Graph, namespace string) (members graph.Selection, counted int, whole graph.Assessment, err error) {
	members, whole, err = reader.Select(ctx, graph.Query{Kind: q.spec.Schema(), Namespace: namespace, Selector: q.selector})
	return members, members.Healthy(q.healthyFor(), reader.Now), whole, err
}

func (q *Requirement) evaluateSelection(ctx context.Context, subject *Subject, reader graph.Graph, target object.Key) []Result {
	if result, known := subject.Quorums.recall(q, target.Namespace, subject.Object.Key); known {
		return []Result{result}
	}
	members, counted, whole, err := q.Select(ctx, reader, target.Namespace)
	if err != nil || whole.Status == health.Unknown {
		return []Result{q.about(target).With(whole, err)}
	}
	needed := q.needed(len(members))
	var short []Result
	switch {
	case q.spec.SameImages:
		short = q.fallingShort(subject, members)
	case counted < needed:
		short = q.fallingShort(subject, members[counted:])
	}
	switch {
	case len(members)-len(short) >= needed && subject.Survey:
		whole.State = health.State{Status: health.Healthy, Message: fmt.Sprintf("%d of %d are Healthy", members.HealthyAt(subject.Now), len(members))}
		return []Result{q.about(target).With(whole, nil)}
	case len(members)-len(short) >= needed:
		return nil
	case len(members) == 0:
		whole.State = health.State{Status: health.Missing, Message: "there are no " + q.selection(target.Namespace)}
		return []Result{q.about(target).With(whole, nil)}
	}
	isSelf := func(r Result) bool { return r.Target == subject.Object.Key }
	includesSelf := slices.ContainsFunc(short, isSelf)
	if q.strict() {
		short = []Result{q.quorumNotMet(target, short, len(members), needed)}
		subject.Quorums.remember(q, target.Namespace, short[0])
	}
	short = slices.DeleteFunc(short, isSelf)
	short = short[:min(len(short), maxMembers)]
	for i := range short {
		if !q.strict() {
			// Each member takes the action of its own state, so what explains that state matters.
			assessment, err := reader.Judge(ctx, short[i].Record)
			short[i] = q.judge(subject, assessment, err)
		}
		short[i].IncludesSelf = includesSelf
	}
	return short
}

// needed returns how many of the selected objects must count. An empty selection falls short of any
// percentage.
func (q *Requirement) needed(selected int) int {
	needed := max(selected, 1)
	if q.spec.MinHealthy != nil {
		// Compiling has shown the value to be valid.
		needed, _ = intstr.GetScaledValueFromIntOrPercent(q.spec.MinHealthy, needed, true)
	}
	return needed
}

// fallingShort returns the members that do not count, the worst first.
func (q *Requirement) fallingShort(subject *Subject, members graph.Selection) (short []Result) {
	for _, member := range members {
		result := q.judge(subject, graph.Assessment{Target: member.Key, State: member.At(subject.Now), Record: member}, nil)
		if !result.Met() {
			short = append(short, result)
		}
	}
	slices.SortStableFunc(short, func(a, b Result) int { return cmp.Compare(b.Severity(), a.Severity()) })
	return short
}

// selection names the objects that the selector selects, or is "" if there is none.
func (q *Requirement) selection(namespace string) string {
	if q.selector == nil {
		return ""
	}
	selected := q.spec.Kind + " objects"
	if namespace != "" {
		selected += " in " + namespace
	}
	if !q.selector.Empty() {
		selected += " with " + q.selector.String()
	}
	return selected
}

func (q *Requirement) quorumNotMet(target object.Key, short []Result, total, needed int) Result {
	result := q.about(target)
	healthy, unknown := total-len(short), 0
	for _, member := range short {
		result.Members = append(result.Members, member.Record)
		if member.Status == health.Unknown {
			unknown++
		}
	}
	result.Asked += fmt.Sprint(" ", needed, " ", q.healthyFor(), " ", q.spec.SameImages)
	result.Reason, result.Status = QuorumNotMet, health.Degraded
	result.Summary = fmt.Sprintf("%d of %d %s are Healthy", healthy, total, result.Selection)
	if q.spec.HealthyFor != nil {
		result.Summary += " for " + display.Duration(q.healthyFor())
	}
	if q.spec.SameImages {
		result.Summary += " on the same images"
	}
	result.Summary += fmt.Sprintf(", short of the %d", needed)
	if q.spec.MinHealthy != nil && q.spec.MinHealthy.Type == intstr.String {
		result.Summary += " (" + q.spec.MinHealthy.StrVal + ")"
	}
	result.Summary += " required"
	if healthy+unknown >= needed {
		result.Status = health.Unknown
		result.Summary += fmt.Sprintf(", but %d are Unknown", unknown)
	}
	return result
}
