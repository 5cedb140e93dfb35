// Package explain draws the tree of an object's prerequisites, and marks the root causes.
package explain

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// maxMembers bounds the members of a selection that are drawn.
const maxMembers = 10

// Report is the stable form of the trees.
type Report struct {
	Results []*Node `json:"results"`
}

// Node is an object, or a selection of objects, as the one above it uses it.
type Node struct {
	object.Key
	// Label names the object, with the parts or the selector that narrow it.
	Label string `json:"label"`
	// Reference is a reference's name, or else "requires", "provider" or "member".
	Reference string        `json:"reference,omitempty"`
	Role      v1alpha1.Role `json:"role,omitempty"`
	// Gate is the one that requires it.
	Gate string `json:"gate,omitempty"`
	// Status is empty where there is nothing to judge.
	Status    health.Status `json:"status"`
	Message   string        `json:"message"`
	Serving   bool          `json:"serving"`
	Since     time.Time     `json:"since,omitzero"`
	RootCause bool          `json:"rootCause"`
	// Repeated says that the node's prerequisites are listed further up.
	Repeated      bool    `json:"repeated,omitzero"`
	Prerequisites []*Node `json:"prerequisites"`

	// short says that a requirement is not met, whatever the status.
	short bool
}

func newNode(key object.Key, label string, state health.State) *Node {
	return &Node{Key: key, Label: gate.Clean(label), Status: state.Status, Message: gate.Clean(state.Message), Serving: state.Serving, Since: state.Since}
}

func (n *Node) state() health.State {
	return health.State{Status: n.Status, Serving: n.Serving, Since: n.Since}
}

func (n *Node) unwell() bool {
	return n.short || !slices.Contains([]health.Status{"", health.Healthy, health.Unknown}, n.Status)
}

// Tree returns the prerequisites of an object that is in a given state.
func Tree(ctx context.Context, v *view.View, obj *object.Object, state health.State) *Node {
	root := newNode(obj.Key, obj.String(), state)
	b := builder{View: v, expanded: map[string]bool{root.identity(): true}, causes: map[object.Key]bool{}}
	prerequisites := v.Prerequisites(ctx, obj)
	if len(prerequisites) != 1 || prerequisites[0].Status == "" {
		prerequisites = slices.DeleteFunc(prerequisites, isHealthyCRD)
	}
	for _, p := range prerequisites {
		b.findCauses(ctx, p)
	}
	for _, p := range prerequisites {
		root.Prerequisites = append(root.Prerequisites, b.node(ctx, p))
	}
	root.Prerequisites = append(root.Prerequisites, b.providers(ctx, obj.Key)...)
	root.RootCause = root.unwell() && (b.causes[obj.Key] || !slices.ContainsFunc(root.Prerequisites, (*Node).unwell))
	return root
}

// isHealthyCRD is true of something that nearly every object relies on, and that explains nothing.
func isHealthyCRD(p gate.Prerequisite) bool { return p.Link.Via == graph.ViaCRD && p.Met() }

func (n *Node) identity() string { return n.Group + "/" + n.Label }

type builder struct {
	*view.View
	expanded map[string]bool
	causes   map[object.Key]bool
}

// findCauses notes where the chain ends that the webhook would name.
func (b builder) findCauses(ctx context.Context, p gate.Prerequisite) {
	for _, member := range p.Members[:min(len(p.Members), maxMembers)] {
		b.findCauses(ctx, b.prerequisite(member, "member"))
	}
	if !p.Met() && len(p.Members) == 0 {
		chain := append([]graph.Assessment{p.Assessment}, b.Causes(ctx, p)...)
		b.causes[chain[len(chain)-1].Target] = true
	}
}

func (b builder) prerequisite(record *graph.Record, reference string) gate.Prerequisite {
	return gate.Prerequisite{
		Assessment: graph.Assessment{Target: record.Key, State: record.At(b.Now), Record: record},
		Link:       rules.Link{Via: &rules.Reference{Reference: v1alpha1.Reference{Name: reference}}}, Subject: record.String(),
	}
}

func (b builder) node(ctx context.Context, p gate.Prerequisite) *Node {
	n := newNode(p.Target, p.Subject+nameParts(p.Parts), p.State)
	n.Reference, n.Role = p.Link.Via.Name, p.Link.Via.Role
	if p.Gate != nil {
		n.Gate = p.Gate.Label()
	}
	switch {
	case p.Shortfall != "":
		n.Message, n.short = gate.Clean("it "+p.Shortfall), true
	case p.Status == "":
		n.Message = "not judged"
	case p.Borrowed():
		// The provider below has the same message.
		n.Message = ""
	}
	n.RootCause = n.unwell() && b.causes[p.Target] && len(p.Members) == 0
	for _, member := range p.Members[:min(len(p.Members), maxMembers)] {
		n.Prerequisites = append(n.Prerequisites, b.node(ctx, b.prerequisite(member, "member")))
	}
	if p.Record != nil {
		b.expand(ctx, n, p)
	}
	return n
}

func (b builder) expand(ctx context.Context, n *Node, p gate.Prerequisite) {
	var below []gate.Prerequisite
	if !p.Borrowed() {
		below = slices.DeleteFunc(b.below(ctx, p.Record), func(next gate.Prerequisite) bool { return !p.Involves(next.Link) || isHealthyCRD(next) })
	}
	if b.expanded[n.identity()] {
		n.Repeated = len(below) > 0 || p.Borrowed()
		return
	}
	b.expanded[n.identity()] = true
	for _, next := range below {
		n.Prerequisites = append(n.Prerequisites, b.node(ctx, next))
	}
	if p.Borrowed() {
		n.Prerequisites = append(n.Prerequisites, b.node(ctx, b.prerequisite(p.Record, "provider")))
	}
}

func (b builder) below(ctx context.Context, record *graph.Record) []gate.Prerequisite {
	obj := record.Object
	if obj == nil {
		// It was read in a list, and may be gone by now.
		if obj, _ = b.Object(ctx, record.Key, ""); obj == nil {
			return nil
		}
	}
	return b.Prerequisites(ctx, obj)
}

// providers returns the node of the object from which the tree's own root borrows its health.
func (b builder) providers(ctx context.Context, key object.Key) []*Node {
	if len(b.Engine.Rules.Providers(key.GroupKind())) == 0 {
		return nil
	}
	a, _ := b.Graph().Assess(ctx, key, rules.Link{Via: graph.ViaDependsOn, Target: key})
	if !a.Borrowed() {
		return nil
	}
	provider := b.prerequisite(a.Record, "provider")
	b.findCauses(ctx, provider)
	return []*Node{b.node(ctx, provider)}
}

func nameParts(parts []*health.Part) string {
	if len(parts) == 0 {
		return ""
	}
	names := make([]string, len(parts))
	for i, part := range parts {
		names[i] = strconv.Quote(part.Name)
	}
	return " " + parts[0].Type + " " + strings.Join(names, ", ")
}
