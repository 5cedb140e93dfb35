package check

import (
	"testing"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/wording"
)

func TestOnlyHealthgatesAnswersBecomeFindings(t *testing.T) {
	if got := denialFindings(`admission webhook "policy.example.com" denied the request: no`); got != nil {
		t.Errorf("another webhook's denial gave %v", got)
	}
	if ownWarning.MatchString("v1 Endpoints is deprecated") {
		t.Error("the API server's warning counts as healthgate's")
	}
	if text := wording.Dependents(checks.Detaches, object.Key{Kind: "Gateway", Name: "edge"}, 2, nil).Problem; !ownWarning.MatchString(text) {
		t.Errorf("%q does not count as healthgate's", text)
	}
}
