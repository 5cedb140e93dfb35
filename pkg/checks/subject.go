package checks

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/healthgate/healthgate/pkg/access"
	"github.com/healthgate/healthgate/pkg/expression"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// Change is a create or an update.
type Change struct {
	// Live is set only in a survey, which has no Old. It is the object as the cluster has it.
	Live   *object.Object
	Object *object.Object
	// Old is nil for a create.
	Old          *object.Object
	User         User
	DryRun       bool
	FieldManager string
	// Request is the JSON of the AdmissionRequest, for CEL.
	Request string
	Now     time.Time
	// Deadline is when the answer is due. It is zero where nobody waits for one.
	Deadline time.Time

	variables *expression.Variables
	// budgets holds what is left to the HealthGates of each namespace.
	budgets map[string]*expression.Budget
}

// User is who asks for a change.
type User struct {
	Name   string
	Groups []string
}

// IsServiceAccount says whether the user is one.
func (u User) IsServiceAccount() bool { return strings.HasPrefix(u.Name, "system:serviceaccount:") }

// Scope holds the variables of a gate's expressions.
var Scope = expression.NewScope("object", "oldObject", "request")

// Variables returns the values of Scope.
func (c *Change) Variables() *expression.Variables {
	if c.variables == nil {
		c.variables = expression.NewVariables(c.variable)
	}
	return c.variables
}

// Budget returns what an expression of a gate in a namespace may spend. The HealthGates of a namespace
// share one budget. Each expression of a cluster gate has its own, so that nothing else can use it up.
func (c *Change) Budget(gateNamespace string) *expression.Budget {
	if gateNamespace == "" {
		return &expression.Budget{Deadline: c.Deadline}
	}
	budgets := c.sharedBudgets()
	if budgets[gateNamespace] == nil {
		budgets[gateNamespace] = &expression.Budget{Deadline: c.Deadline, Shared: true}
	}
	return budgets[gateNamespace]
}

func (c *Change) sharedBudgets() map[string]*expression.Budget {
	if c.budgets == nil {
		c.budgets = map[string]*expression.Budget{}
	}
	return c.budgets
}

// Suppose returns another change, whose expressions run on the time and budgets of this one.
func (c *Change) Suppose(other Change) *Change {
	other.Deadline, other.budgets = c.Deadline, c.sharedBudgets()
	return &other
}

func (c *Change) variable(name string) string {
	switch {
	case name == "object":
		return c.Object.JSON
	case name == "request":
		return c.Request
	case c.Old != nil:
		return c.Old.JSON
	}
	return "null"
}

// Subject is a change, with what is known of its kind and of its requester. It is not safe for
// concurrent use.
type Subject struct {
	*Change
	Rule  *rules.Rule
	Kinds *kinds.Table
	// Access may be nil. The requester may then do everything.
	Access access.Reviewer
	// Survey says that nobody asks for the change: it stands for any that leaves the object's
	// references as they are.
	Survey bool

	images, newImages []string
	// Quorums, unless nil, is shared by the subjects of one survey.
	Quorums *Quorums
}

// Before returns the object whose references the change replaces, or nil for a create.
func (s *Subject) Before() *object.Object {
	if s.Survey {
		return s.Object
	}
	return s.Old
}

// Images returns those of the new pod template.
func (s *Subject) Images() []string {
	if s.images == nil {
		s.images = s.Rule.Images(s.Object)
	}
	return s.images
}

// NewImages returns those that the object does not run already.
func (s *Subject) NewImages() []string {
	if s.newImages == nil {
		var running []string
		if s.Old != nil {
			running = s.Rule.Images(s.Old)
		} else if s.Live != nil {
			running = s.Rule.Images(s.Live)
			if len(running) == 0 {
				// Its template is another object's, which stays as it is.
				running = s.Images()
			}
		}
		s.newImages = slices.DeleteFunc(append([]string{}, s.Images()...), func(image string) bool { return slices.Contains(running, image) })
	}
	return s.newImages
}

// Is says whether a key names the changed object.
func (s *Subject) Is(key object.Key) bool {
	return key.Name == s.Object.Name && s.Kinds.Scope(key) == s.Object.Key
}

// May asks whether the requester may do something to an object.
func (s *Subject) May(ctx context.Context, verb, subresource string, key object.Key) (bool, error) {
	info := s.Kinds.Lookup(key.GroupKind())
	if s.Access == nil || info == nil {
		return s.Access == nil, nil
	}
	key = s.Kinds.Scope(key)
	return s.Access.Allows(ctx, access.Permission{Verb: verb, Resource: info.Resource(), Subresource: subresource, Namespace: key.Namespace, Name: key.Name})
}
