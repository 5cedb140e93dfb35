package graph

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Assessment is how usable a prerequisite is to the object that names it.
type Assessment struct {
	Target object.Key
	// State has no status where there is nothing to judge: a backend without a grant, a Secret that
	// nothing is known to write, a kind without a CRD.
	health.State
	// Parts are those that the state is about, if it is not about the whole target.
	Parts []*health.Part
	// OthersServe says that the object also uses parts that are not Degraded.
	OthersServe bool
	// Record is the target's, or its provider's if the target cannot be read.
	Record *Record
	// Changed is when the target, or a prerequisite that explains its state, was last created or changed.
	Changed time.Time
	// OptIn, if set, is the name that a gate's references must hold before it denies on this state.
	OptIn string
	// Forbidden is set if the state is Unknown because RBAC refused a read.
	Forbidden error
	// Lacks is said after the target's name in place of Missing, where it is not the target that is
	// absent: "has no port 80". It repeats only what the reference asks for.
	Lacks string

	ungranted bool
}

// Fine says whether there is nothing to report.
func (a Assessment) Fine() bool { return a.Status == "" || a.Status == health.Healthy }

// Borrowed says whether the state is that of another object than the target.
func (a Assessment) Borrowed() bool { return a.Record != nil && a.Record.Key != a.Target }

// Assess judges the target of a link: the worse of its health and its fit. An error means that the
// source could not tell.
func (g Graph) Assess(ctx context.Context, from object.Key, link rules.Link) (Assessment, error) {
	a, err := g.AssessHealth(ctx, from, link)
	if err != nil {
		return a, err
	}
	if fit, err := g.Fit(ctx, from, link, &a); err == nil && fit.Severity() > a.Severity() {
		return fit, nil
	}
	return a, nil
}

// AssessHealth is Assess without Fit.
func (g Graph) AssessHealth(ctx context.Context, from object.Key, link rules.Link) (Assessment, error) {
	return g.assess(ctx, &walk{}, from, link)
}

func (g Graph) assess(ctx context.Context, w *walk, from object.Key, link rules.Link) (Assessment, error) {
	a := Assessment{Target: link.Target}
	if link.Err != nil {
		return a, link.Err
	}
	err := g.read(ctx, w, from, link, &a)
	if errors.Is(err, ErrForbidden) {
		// The CRD is named by healthgate, not by the user, who may well not see CRDs or their webhooks.
		if link.Via != ViaCRD && link.Via != ViaConversion {
			a.State, a.Forbidden = health.State{Status: health.Unknown, Message: err.Error()}, err
		}
		return a, nil
	}
	return a, err
}

func (g Graph) read(ctx context.Context, w *walk, from object.Key, link rules.Link, a *Assessment) (err error) {
	kind := link.Target.GroupKind()
	info := g.Kinds.Lookup(kind)
	if info != nil && !info.Namespaced {
		a.Target.Namespace = ""
	}
	if link.Via.NeedsGrant && a.Target.Namespace != "" && a.Target.Namespace != from.Namespace {
		if granted, err := g.granted(ctx, from, a.Target); !granted {
			a.ungranted = err == nil
			return err
		}
	}
	if state, judged := g.unreadable(info, kind, a.Target.Namespace); judged {
		if link.Via != ViaCRD {
			a.State = state
		}
		if info == nil && link.Via.Role == v1alpha1.Backend && a.Message == "" {
			a.Message = "the state has no kind " + kind.String()
		}
		return nil
	}
	if kind == kinds.Secret {
		if err := g.borrow(ctx, a); err != nil {
			return err
		}
		return g.explain(ctx, w, a)
	}
	a.Record, err = g.Source.Get(ctx, a.Target)
	if err != nil {
		return err
	}
	switch {
	case a.Record == nil && (link.Via == ViaCRD || link.Via.MayBeAbsent):
	case a.Record == nil:
		a.Status = health.Missing
	case a.IsSignal():
		g.judgeSignal(a, link.Part)
	case a.Record.Provisional || len(a.Record.Parts) == 0:
		return g.judge(ctx, w, a)
	default:
		return g.selectParts(ctx, w, a, link.Selection)
	}
	return nil
}

// unreadable returns the state of objects that there is no point in asking the source for.
func (g Graph) unreadable(info *kinds.Info, kind schema.GroupKind, namespace string) (state health.State, judged bool) {
	switch {
	case info == nil && g.Kinds.Incomplete:
		return health.State{Status: health.Missing}, true
	case info == nil:
		return health.State{Status: health.Unknown, Message: "the cluster has no kind " + kind.String()}, true
	case info.Namespaced && namespace == "":
		return health.State{Status: health.Unknown, Message: "no namespace is given for it"}, true
	}
	return state, false
}

// Providers returns the objects that lend their health to the one with a key. With an error, it still
// returns those of the kinds that could be read.
func (g Graph) Providers(ctx context.Context, key object.Key) (providers []*Record, unread error) {
	for _, kind := range g.Rules.Providers(key.GroupKind()) {
		if g.Kinds.Lookup(kind) == nil {
			continue
		}
		found, err := g.Source.List(ctx, Query{Kind: kind, Namespace: key.Namespace, Provides: key.Name})
		unread = cmp.Or(err, unread)
		if len(providers) == 0 {
			// Most objects have one kind of provider, whose list needs no copy.
			providers = slices.Clip(found)
		} else {
			providers = append(providers, found...)
		}
	}
	return providers, unread
}

// borrow gives the target the best firm state among its providers, if any has one.
func (g Graph) borrow(ctx context.Context, a *Assessment) error {
	var best *Record
	providers, unread := g.Providers(ctx, a.Target)
	for _, provider := range providers {
		if !provider.Provisional && (best == nil || provider.At(g.Now).Severity() < best.At(g.Now).Severity()) {
			best = provider
		}
	}
	if best == nil && len(providers) > 0 && a.Status == health.Progressing {
		// A provider with no firm state still knows best since when, as an empty EndpointSlice does.
		latest := slices.MaxFunc(providers, func(a, b *Record) int { return a.Since.Compare(b.Since) })
		a.Since, a.Outage = latest.Since, latest.Outage
	}
	if best == nil || unread != nil && best.Status != health.Healthy {
		return unread
	}
	a.State, a.Record = best.At(g.Now), cmp.Or(a.Record, best)
	a.Changed = a.Record.Changed
	return nil
}

// Select answers a query, with each record in the state that it borrows, if it does. Where the
// objects may not be read or the kind is absent, the assessment says so and there are no records.
func (g Graph) Select(ctx context.Context, query Query) (Selection, Assessment, error) {
	whole := Assessment{Target: object.NewKey(query.Kind, query.Namespace, "")}
	if state, judged := g.unreadable(g.Kinds.Lookup(query.Kind), query.Kind, query.Namespace); judged {
		whole.State = state
		return nil, whole, nil
	}
	if query.Kind == kinds.Secret {
		whole.State = health.State{Status: health.Unknown, Message: "healthgate reads no Secrets"}
		return nil, whole, nil
	}
	selection, err := g.Source.List(ctx, query)
	if err == nil && len(g.Rules.Providers(query.Kind)) > 0 {
		selection, err = g.borrowAll(ctx, selection)
	}
	if errors.Is(err, ErrForbidden) {
		whole.State, whole.Forbidden = health.State{Status: health.Unknown, Message: err.Error()}, err
		return nil, whole, nil
	}
	return selection, whole, err
}

func (g Graph) borrowAll(ctx context.Context, selection Selection) (Selection, error) {
	resolved := make([]*Record, len(selection))
	for i, record := range selection {
		resolved[i] = record
		if record.Provisional {
			a := Assessment{Target: record.Key, State: record.State, Record: record}
			if err := g.borrow(ctx, &a); err != nil {
				return nil, err
			}
			resolved[i] = new(*record)
			resolved[i].State, resolved[i].Later = a.State, nil
		}
	}
	return NewSelection(resolved), nil
}
