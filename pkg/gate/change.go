package gate

import (
	"context"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
)

// Change is a create or an update.
type Change struct {
	Object *object.Object
	// Old is nil for a create.
	Old          *object.Object
	User         User
	DryRun       bool
	FieldManager string
	// Request is the JSON of the AdmissionRequest, for CEL.
	Request string
	Now     time.Time
}

// User is who asks for a change.
type User struct {
	Name   string
	Groups []string
}

func (u User) isServiceAccount() bool { return strings.HasPrefix(u.Name, "system:serviceaccount:") }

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

// Cluster is what one decision reads.
type Cluster struct {
	// Cached answers at once, but may lag.
	Cached graph.Source
	// Live answers with what was true after the change was asked for. Where it is nil, Cached is
	// the truth: files, or the plugin's own reads.
	Live graph.Source
	// Access may be nil. The requester may then do everything.
	Access Access
}

// Access says what the requester of a change may do.
type Access interface {
	Allows(ctx context.Context, permission Permission) (bool, error)
}

// Permission is a verb on one object.
type Permission struct {
	Verb        string
	Resource    schema.GroupResource
	Subresource string
	Namespace   string
	Name        string
}
