// Package explain draws the tree of an object's prerequisites, and marks the root causes.
package explain

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// maxMembers bounds the members of a selection that are drawn.
const maxMembers = 10

// A tree is drawn this deep, and a node is expanded only while the tree has fewer nodes than this.
// Otherwise the trees of a long chain, or of a dense graph, would each repeat all of it.
const maxDepth, maxNodes = 20, 500

// Report is the stable form of the trees.
type Report struct {
	Results []*Node `json:"results"`
}

// Node is an object, or a selection of objects, as the one above it uses it.
type Node struct {
	object.Key
	// Label names the object, with the parts or the selector that narrow it.
	Label string `json:"label"`
	// Reference is a reference's name, or else "requires", "provider", "member" or an owned kind, such as "pod".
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
	Repeated bool `json:"repeated,omitzero"`
	// Truncated says that the tree is too deep or too large for the node's prerequisites to be looked at.
	Truncated     bool    `json:"truncated,omitzero"`
	Prerequisites []*Node `json:"prerequisites"`
	// Dependents are set in place of the prerequisites in a tree of dependents.
	Dependents []*Node `json:"dependents,omitempty"`

	// Changes are the recent changes of health, oldest first.
	Changes []Change `json:"changes,omitempty"`
	Soaks   []Soak   `json:"soaks,omitempty"`

	// Incomplete is why the root of a tree may have further prerequisites.
	Incomplete error `json:"-"`

	// short says that a requirement is not met, whatever the status.
	short bool
	// reversed marks the root of a tree of dependents.
	reversed bool
}

func newNode(key object.Key, label string, state health.State) *Node {
	return &Node{Key: key, Label: display.Clean(label), Status: state.Status, Message: display.Clean(state.Message), Serving: state.Serving, Since: state.Since}
}

func (n *Node) state() health.State {
	return health.State{Status: n.Status, Serving: n.Serving, Since: n.Since}
}

func (n *Node) unhealthy() bool {
	return n.short || !slices.Contains([]health.Status{"", health.Healthy, health.Unknown}, n.Status)
}

// AllClear says whether no prerequisite in the tree is known or feared to be unhealthy.
func (n *Node) AllClear() bool {
	return !slices.ContainsFunc(n.Prerequisites, func(p *Node) bool { return p.unhealthy() || p.Status == health.Unknown })
}

// Tree returns the prerequisites of an object that is in a given state. live is the object as the
// cluster has it, or nil.
func Tree(ctx context.Context, v *view.View, obj, live *object.Object, state health.State) *Node {
	root := newNode(obj.Key, obj.String(), state)
	b := &builder{View: v, expanded: map[string]bool{root.identity(): true}, causes: map[object.Key]bool{}}
	if live != nil {
		root.recall(v.Record(live).Past, v.Now)
	}
	prerequisites, incomplete := v.ManifestPrerequisites(ctx, obj, live, decision.Surveyor{})
	root.Incomplete = cmp.Or(v.UnreadGates, v.UnreadRules, incomplete)
	if len(prerequisites) != 1 || prerequisites[0].Status == "" {
		prerequisites = slices.DeleteFunc(prerequisites, isHealthyCRD)
	}
	if root.unhealthy() {
		record := v.Record(obj)
		prerequisites = append(prerequisites, b.causesOnly(ctx, graph.Assessment{Target: obj.Key, State: state, Record: record})...)
	}
	for _, p := range prerequisites {
		b.findCauses(ctx, p)
	}
	for _, p := range prerequisites {
		root.Prerequisites = append(root.Prerequisites, b.node(ctx, p))
	}
	root.Prerequisites = append(root.Prerequisites, b.providers(ctx, obj.Key)...)
	root.RootCause = root.unhealthy() && (b.causes[obj.Key] || !slices.ContainsFunc(root.Prerequisites, (*Node).unhealthy))
	if live != nil {
		b.addReasons(ctx, root, v.Record(live))
	}
	return root
}

// isHealthyCRD is true of something that nearly every object relies on, and that explains nothing.
func isHealthyCRD(p decision.Prerequisite) bool { return p.Link.Via == graph.ViaCRD && p.Met() }

func (n *Node) identity() string { return n.Group + "/" + n.Label }

type builder struct {
	*view.View
	// expanded says, of each node that has been drawn, whether it has prerequisites.
	expanded     map[string]bool
	depth, nodes int
	causes       map[object.Key]bool
}

// findCauses notes where the chain ends that the webhook would name.
func (b *builder) findCauses(ctx context.Context, p decision.Prerequisite) {
	for _, member := range p.Members[:min(len(p.Members), maxMembers)] {
		b.findCauses(ctx, b.prerequisite(member, "member"))
	}
	if !p.Met() && len(p.Members) == 0 {
		chain := append([]graph.Assessment{p.Assessment}, b.Causes(ctx, p)...)
		b.causes[chain[len(chain)-1].Target] = true
	}
}

func (b *builder) prerequisite(record *graph.Record, reference string) decision.Prerequisite {
	result := checks.Result{Link: rules.Link{Via: &rules.Reference{Reference: v1alpha1.Reference{Name: reference}}}}
	return decision.Prerequisite{Result: result.With(graph.Assessment{Target: record.Key, State: record.At(b.Now), Record: record}, nil)}
}

func (b *builder) node(ctx context.Context, p decision.Prerequisite) *Node {
	n := newNode(p.Target, cmp.Or(p.Selection, p.Subject())+nameParts(p.Parts), p.State)
	b.nodes++
	n.Reference, n.Role = p.Link.Via.Name, p.Link.Via.Role
	if p.Gate != nil {
		n.Gate = p.Gate.Label()
	}
	switch {
	case p.Summary != "":
		n.Message = display.Clean(p.Summary)
	case p.Shortfall != "":
		n.Message, n.short = display.Clean("it "+p.Shortfall), true
	case p.Status == "":
		n.Message = "not judged"
	case p.Borrowed():
		// The provider below has the same message.
		n.Message = ""
	}
	n.RootCause = n.unhealthy() && b.causes[p.Target] && len(p.Members) == 0
	for _, member := range p.Members[:min(len(p.Members), maxMembers)] {
		n.Prerequisites = append(n.Prerequisites, b.node(ctx, b.prerequisite(member, "member")))
	}
	if p.Record != nil {
		if !p.Borrowed() {
			n.recall(p.Record.Past, b.Now)
		}
		b.expand(ctx, n, p)
	}
	return n
}

func (b *builder) expand(ctx context.Context, n *Node, p decision.Prerequisite) {
	if hasPrerequisites, drawn := b.expanded[n.identity()]; drawn {
		n.Repeated = hasPrerequisites
		return
	}
	if b.depth >= maxDepth || b.nodes >= maxNodes {
		n.Truncated = true
		return
	}
	b.depth++
	defer func() { b.depth-- }()
	var below []decision.Prerequisite
	if !p.Borrowed() {
		below = slices.DeleteFunc(b.below(ctx, p.Record), func(next decision.Prerequisite) bool { return !p.Involves(next.Link) || isHealthyCRD(next) })
	}
	if p.Status != health.Healthy {
		below = append(below, b.causesOnly(ctx, p.Assessment)...)
	}
	b.expanded[n.identity()] = len(below) > 0 || p.Borrowed()
	for _, next := range below {
		n.Prerequisites = append(n.Prerequisites, b.node(ctx, next))
	}
	if p.Borrowed() {
		n.Prerequisites = append(n.Prerequisites, b.node(ctx, b.prerequisite(p.Record, "provider")))
	} else {
		b.addReasons(ctx, n, p.Record)
	}
}

// causesOnly returns the prerequisites that no gate judges, and that may explain an unhealthy object.
func (b *builder) causesOnly(ctx context.Context, effect graph.Assessment) (causes []decision.Prerequisite) {
	if effect.Borrowed() {
		return nil
	}
	for link := range b.Graph().ExplainingLinks(ctx, effect) {
		if !link.Via.CauseOnly {
			continue
		}
		if cause, err := b.Graph().Assess(ctx, effect.Target, link); err == nil && cause.Status != "" {
			causes = append(causes, decision.Prerequisite{Result: checks.Result{Link: link}.With(cause, nil)})
		}
	}
	return causes
}

func (b *builder) below(ctx context.Context, record *graph.Record) []decision.Prerequisite {
	obj := record.Object
	if obj == nil {
		// It was read in a list, and may be gone by now.
		obj, _ = b.Object(ctx, record.Key, "")
	}
	if obj == nil {
		return nil
	}
	// A namespace further down that may not be read hides only what its gates require.
	prerequisites, _ := b.Prerequisites(ctx, obj, decision.Surveyor{})
	return prerequisites
}

// providers returns the node of the object from which the tree's own root borrows its health.
func (b *builder) providers(ctx context.Context, key object.Key) []*Node {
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
