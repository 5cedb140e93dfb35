package checks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/fielderror"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// MaxUnhealthyReferences bounds the references of one object that are looked into, for each role and
// state. Junk that is Missing thus cannot crowd out what is Degraded. An HTTPRoute can name 288.
const MaxUnhealthyReferences = 1000

var errTooManyReferences = errors.New("too many references are not Healthy")

// References checks an object's own references. It is their names with commas between, so that it can
// be compared.
type References string

// AllReferences checks every reference, whatever its name.
const AllReferences References = "*"

// ReferencesOf returns the references that a gate judges.
func ReferencesOf(spec v1alpha1.GateSpec) References {
	if spec.References == nil && len(spec.Requires)+len(spec.Freezes) == 0 || slices.Contains(spec.References, string(AllReferences)) {
		return AllReferences
	}
	return References(strings.Join(slices.Sorted(slices.Values(spec.References)), ","))
}

func compileReferences(source Source, _ *fielderror.List) []Check {
	if references := ReferencesOf(source.GateSpec); references != "" {
		return []Check{references}
	}
	return nil
}

// Includes says whether the references of an entry are among those checked.
func (names References) Includes(via *rules.Reference) bool {
	if names == AllReferences || via.CauseOnly {
		return !via.CauseOnly
	}
	return names.has(via.Name)
}

// includesFit says whether one of an entry's checks of fit is asked for by its own name.
func (names References) includesFit(via *rules.Reference) bool {
	for name := range strings.SplitSeq(string(names), ",") {
		if via.HasCheck(name) {
			return !via.CauseOnly
		}
	}
	return false
}

func (names References) has(name string) bool {
	for listed := range strings.SplitSeq(string(names), ",") {
		if listed == name && name != "" {
			return true
		}
	}
	return false
}

// Needs implements Check.
func (names References) Needs(gated []*rules.Rule) (needs Needs) {
	for _, rule := range gated {
		needs.Referenced = append(needs.Referenced, names.controllerKinds(rule)...)
		for _, via := range rule.References {
			if names.Includes(via) || names.includesFit(via) {
				needs.Referenced = append(needs.Referenced, rules.KindsRead(via.Reference)...)
			}
		}
	}
	return needs
}

// viaWholeRule stands for references that were not looked at one by one.
var viaWholeRule = &rules.Reference{}

// Evaluate implements Check.
func (names References) Evaluate(ctx context.Context, subject *Subject, reader graph.Graph) []Result {
	found := referenceResults{from: subject.Object.Key}
	if broken := subject.Rule.Broken; broken != nil && names.Includes(viaWholeRule) {
		found.add(reference{Link: rules.Link{Via: viaWholeRule, Err: broken}}, graph.Assessment{}, broken)
	}
	position := 0
	controllers := make([]*rules.Controller, 0, 2)
	for link := range reader.Links(subject.Object) {
		position++
		if subject.Rule.SharesController(link.Via) && names.Includes(graph.ViaController) {
			controllers = reader.AppendControllers(ctx, controllers, subject.Object.Key, link)
		}
		whole := names.Includes(link.Via)
		if !whole && !names.includesFit(link.Via) || subject.Is(link.Target) {
			continue
		}
		assessment, err := reader.AssessHealth(ctx, subject.Object.Key, link)
		probe := reader.Probes(link, subject.Object.Namespace)
		// Fit has a result of its own, so that it never hides a state on which a gate denies.
		if !probe && (err == nil || !whole) {
			fit, unread := reader.Fit(ctx, subject.Object.Key, link, &assessment)
			unread = cmp.Or(err, unread)
			if unread != nil || !fit.Fine() && (whole || names.has(fit.OptIn)) {
				found.add(reference{Link: link, position: position, fit: true}, fit, unread)
				whole = whole && !assessment.Fine()
			}
		}
		if !whole {
			continue
		}
		// A probe is reported even if it is Healthy, since silence would tell a stranger that it is.
		if err != nil || !assessment.Fine() || subject.Survey || probe && subject.Access != nil {
			found.add(reference{Link: link, position: position, probe: probe}, assessment, err)
		}
	}
	found.results = append(found.results, names.controllerResults(ctx, subject, reader, controllers)...)
	if found.dropped > 0 {
		overflow := Result{Assessment: graph.Assessment{Target: subject.Object.Key}, Check: names, Link: rules.Link{Via: viaWholeRule}}.Failed(errTooManyReferences)
		overflow.Summary = fmt.Sprintf("%d references were not checked: the limit is %d that are not Healthy", found.dropped, MaxUnhealthyReferences)
		return append(found.results, overflow)
	}
	return found.results
}

// referenceResults keeps each reference once, and a bounded number of them.
type referenceResults struct {
	from    object.Key
	results []Result
	seen    map[referenceKey]bool
	counts  map[referenceBudget]int
	dropped int
}

type referenceKey struct {
	via              *rules.Reference
	target           object.Key
	selection, asked string
}

type referenceBudget struct {
	role    v1alpha1.Role
	status  health.Status
	serving bool
	probe   bool
}

func (f *referenceResults) add(r reference, assessment graph.Assessment, err error) {
	result := r.result(f.from, assessment, err)
	// Most changes that have a result have only one, which needs no bookkeeping.
	if len(f.results) == 1 && f.seen == nil {
		f.seen, f.counts = map[referenceKey]bool{keyOf(&f.results[0]): true}, map[referenceBudget]int{budgetOf(&f.results[0]): 1}
	}
	if f.seen != nil {
		key, budget := keyOf(&result), budgetOf(&result)
		if f.seen[key] {
			return
		}
		if f.counts[budget] >= MaxUnhealthyReferences && (result.Probe || !result.Met()) {
			f.dropped++
			return
		}
		f.seen[key] = true
		f.counts[budget]++
	}
	f.results = append(f.results, result)
}

func keyOf(result *Result) referenceKey {
	key := referenceKey{via: result.Link.Via, target: result.Link.Target, selection: result.Link.Fingerprint()}
	if result.Link.Via == graph.ViaDependsOn || result.Asked == askedFit || result.OptIn != "" {
		// Each malformed entry of an annotation has an error of its own, and so has each misfit.
		key.asked = result.Asked
	}
	return key
}

func budgetOf(result *Result) referenceBudget {
	if result.Probe {
		// Probes share one budget, since which of them are kept must not tell how their targets are doing.
		return referenceBudget{probe: true}
	}
	return referenceBudget{role: result.Link.Via.Role, status: result.Status, serving: result.Serving}
}

// reference checks one of an object's references.
type reference struct {
	rules.Link
	// position counts among all of the object's references.
	position int
	probe    bool
	// fit makes it check whether the target can serve the reference, instead of its health.
	fit bool
}

// askedFit marks a check of fit that found nothing, or could not tell.
const askedFit = "fit"

// Evaluate implements Check.
func (r *reference) Evaluate(ctx context.Context, subject *Subject, reader graph.Graph) []Result {
	assessment, err := reader.AssessHealth(ctx, subject.Object.Key, r.Link)
	if r.fit && err == nil {
		assessment, err = reader.Fit(ctx, subject.Object.Key, r.Link, &assessment)
	}
	return []Result{r.result(subject.Object.Key, assessment, err)}
}

// Needs implements Check.
func (r *reference) Needs([]*rules.Rule) Needs {
	return Needs{Referenced: rules.KindsRead(r.Via.Reference)}
}

var classes = map[v1alpha1.Role]Class{v1alpha1.Parent: Parent, v1alpha1.Backend: Backend, v1alpha1.Advisory: Advisory}

func (r *reference) result(from object.Key, assessment graph.Assessment, err error) Result {
	result := Result{Check: r, Class: classes[r.Via.Role], Link: r.Link, Probe: r.probe}
	switch {
	case r.Via == viaWholeRule:
		result.Label, result.Asked = "what the object relies on", from.GroupKind().String()
	case r.Err != nil:
		result.Label, result.Asked = "the reference "+strconv.Quote(r.Via.Name), from.String()+strconv.Itoa(r.position)
	case r.fit:
		result.Asked = cmp.Or(assessment.Lacks, askedFit)
	case assessment.Status == health.Missing && assessment.Record != nil:
		// The target is there, but lacks the part that this reference asks for.
		result.Asked = r.Fingerprint()
	}
	return result.With(assessment, err)
}
