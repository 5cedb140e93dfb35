package gate

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// maxNamed bounds the parts, and the members of a selection, that one finding names.
const maxNamed = 3

// reader says whether someone may read an object's messages.
type reader func(object.Key) bool

func (r *review) inNamespace(key object.Key) bool { return !graph.Outside(key, r.Object.Namespace) }

// mayRead errs on the side of silence.
func (r *review) mayRead(ctx context.Context, key object.Key) bool {
	if r.inNamespace(key) {
		return true
	}
	allowed, _ := r.allows(ctx, "get", "", key)
	return allowed
}

// conceal makes a probe Unknown, whatever became of its target, unless the requester may get that.
func (r *review) conceal(ctx context.Context, s *suspect) bool {
	target := r.Kinds.Scope(s.link.Target)
	if r.Kinds.Lookup(target.GroupKind()) == nil {
		return false
	}
	allowed, err := r.allows(ctx, "get", "", target)
	if s.concealed = !allowed; s.concealed {
		state := health.State{Status: health.Unknown, Message: "the requester may not get it"}
		s.outcomes[0] = outcome{Assessment: graph.Assessment{Target: target, State: state}, err: err}
	}
	return s.concealed
}

// describe puts a finding into words, once for the requester and once for the namespace.
func (r *review) describe(ctx context.Context, d *draft) {
	o := d.outcome
	if o.err != nil {
		d.Text.Problem = Clean(d.suspect.subject(o) + " was not checked: " + o.err.Error())
		d.Public = d.Text
		return
	}
	source := r.cached
	if d.Action == v1alpha1.Deny {
		source = r.layered
	}
	causes := source.Causes(ctx, o.Assessment, func(link rules.Link) bool {
		return !r.probes(link) || r.mayRead(ctx, r.Kinds.Scope(link.Target))
	})
	outside := false
	d.Text = r.text(d, causes, func(key object.Key) bool {
		outside = outside || !r.inNamespace(key)
		return r.mayRead(ctx, key)
	})
	if d.Public = d.Text; outside {
		d.Public = r.text(d, causes, r.inNamespace)
	}
}

// subject names what an outcome is about.
func (s *suspect) subject(o outcome) string {
	switch {
	case o.Target.Name != "" && o.Target.Kind != "":
		return o.Target.String()
	case s.requirement != nil:
		return "the requirement on " + s.requirement.Kind + " objects"
	case s.link.Via.Name != "":
		return "the reference " + strconv.Quote(s.link.Via.Name)
	}
	return "what the object relies on"
}

func (r *review) text(d *draft, causes []graph.Assessment, mayRead reader) (text Text) {
	o := d.outcome
	if o.shortfall != nil && o.shortfall.quorum {
		return Text{Problem: Clean(o.shortfall.text + r.nameMembers(o.shortfall.members, mayRead))}
	}
	// What is said without a record is healthgate's own word, not the target's.
	readable := o.Record == nil || mayRead(o.Record.Key)
	switch {
	case o.shortfall != nil && o.shortfall.text != "":
		text.Problem = o.Target.String() + " " + o.shortfall.text
		if readable && o.shortfall.detail != "" {
			text.Problem += ": " + o.shortfall.detail
		}
	case !readable:
		text.Problem = o.Target.String() + " is " + string(d.Status)
	default:
		shown := o.Assessment
		if shown.Status = d.Status; o.Borrowed() {
			// The first cause is the provider, with this same message.
			shown.Message = ""
		}
		text.Problem = d.suspect.subject(o) + Describe(shown, r.Now)
	}
	text.Problem = Clean(text.Problem)
	for _, cause := range causes {
		if !readable {
			break
		}
		if readable = cause.Record == nil || mayRead(cause.Target); !readable {
			cause = graph.Assessment{Target: cause.Target, State: health.State{Status: cause.Status}}
		}
		cause.Since = time.Time{}
		text.Causes = append(text.Causes, Clean(cause.Target.String()+Describe(cause, r.Now)))
	}
	return text
}

func (r *review) nameMembers(members graph.Selection, mayRead reader) string {
	var named []string
	for _, member := range members[:min(len(members), maxNamed)] {
		if state := member.At(r.Now); state.Status != health.Healthy && mayRead(member.Key) {
			named = append(named, member.Name+" is "+string(state.Status))
		}
	}
	if len(named) == 0 {
		return ""
	}
	if more := len(members) - len(named); more > 0 {
		named = append(named, fmt.Sprintf("and %d more", more))
	}
	return ": " + strings.Join(named, ", ")
}

// Describe completes a sentence that begins with the target's name:
// ` listener "https" is Degraded for 12m: secret not found`. The result has yet to be cleaned.
func Describe(a graph.Assessment, now time.Time) string {
	var text strings.Builder
	text.Grow(len(a.Message) + 64)
	verb := " is "
	for i, part := range a.Parts[:min(len(a.Parts), maxNamed)] {
		switch {
		case i > 0:
			text.WriteByte(',')
		case len(a.Parts) > 1:
			text.WriteString(" " + part.Type + "s")
			verb = " are "
		default:
			text.WriteString(" " + part.Type)
		}
		text.WriteString(" " + strconv.Quote(part.Name))
	}
	if more := len(a.Parts) - maxNamed; more > 0 {
		text.WriteString(" and " + strconv.Itoa(more) + " more")
	}
	text.WriteString(verb + string(a.Status))
	if !a.Since.IsZero() {
		text.WriteString(" for " + Age(now.Sub(a.Since)))
	}
	switch {
	case a.Status != health.Degraded:
	case a.OthersServe:
		text.WriteString(" while others serve")
	case a.Serving:
		text.WriteString(" but still serving")
	}
	if a.Message != "" {
		text.WriteString(": " + a.Message)
	}
	return text.String()
}
