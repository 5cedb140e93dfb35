package checks

// The reasons that are about what relies on the object. Neither is ever denied.
const (
	// InUse is for the deletion of a Parent that has dependents.
	InUse Reason = "InUse"
	// Detaches is for an edit after which dependents no longer find what they use of their Parent.
	Detaches Reason = "Detaches"
)
