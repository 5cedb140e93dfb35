// Package access asks what the requester of a change may do.
package access

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Reviewer says what one requester may do.
type Reviewer interface {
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
