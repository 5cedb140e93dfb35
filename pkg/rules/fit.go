package rules

import (
	"github.com/healthgate/healthgate/pkg/object"
)

// The names by which a gate's references ask for the checks of whether a target can serve a reference.
const (
	AttachmentCheck = "attachment"
	PortCheck       = "port"
	GrantCheck      = "grant"
)

// HasCheck says whether the entry makes the check of this name.
func (r *Reference) HasCheck(name string) bool {
	return name == AttachmentCheck && r.NeedsAttachment || name == PortCheck && r.NeedsPort || name == GrantCheck && r.NeedsGrant
}

func (r *Reference) isGrantOptional(obj *object.Object) (optional bool) {
	r.grantOptional.Walk(obj, func(match object.Match) bool {
		optional = optional || match.Value.Str == r.GrantOptionalIf.Equals
		return !optional
	})
	return optional
}
