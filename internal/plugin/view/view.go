// Package view gives the plugin's commands one picture of a cluster, be it live or made of files.
package view

import (
	"context"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/healthgate/healthgate/pkg/access"
	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// View is a cluster at one moment. It reads each object at most once, and is safe for concurrent use.
type View struct {
	Cluster
	Engine *gate.Engine
	Now    time.Time
	// Pasts is nil for files.
	Pasts history.Source
	// Configuration holds the gates and rules of a live cluster.
	Configuration []*object.Object
	// UnreadGates and UnreadRules are why the engine may lack some of the cluster's.
	UnreadGates, UnreadRules error
}

// Cluster is what differs between files and an API server.
type Cluster interface {
	graph.Source
	// Object returns what is stored under a key, in an API version if one is given, or nil.
	Object(ctx context.Context, key object.Key, apiVersion string) (*object.Object, error)
	// Objects lists a kind in a namespace, or in all for "".
	Objects(ctx context.Context, kind *kinds.Info, namespace string, selector labels.Selector) ([]*object.Object, error)
	// History answers a query for the past revisions of the named workload.
	History(ctx context.Context, query graph.Query, owner string) (graph.Selection, error)
	// Requester returns who would make a change. With no Access, they may do everything.
	Requester(ctx context.Context) (authenticationv1.UserInfo, access.Reviewer, error)
}

// Graph returns the graph of prerequisites.
func (v *View) Graph() graph.Graph {
	return graph.Graph{Rules: v.Engine.Rules, Kinds: v.Engine.Kinds, Source: v.Cluster, Now: v.Now}
}
