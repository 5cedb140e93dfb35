package scenario

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"pgregory.net/rapid"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

func oneOf[T any](t *rapid.T, label string, choices ...T) T {
	return rapid.SampledFrom(choices).Draw(t, label)
}

func gateSpec(t *rapid.T) v1alpha1.GateSpec {
	action := func(label string) v1alpha1.Action {
		return oneOf(t, label, "", v1alpha1.Deny, v1alpha1.Warn, v1alpha1.Audit, v1alpha1.Allow)
	}
	return v1alpha1.GateSpec{
		Match: v1alpha1.Match{
			ObjectSelector: oneOf(t, "selector", nil, nil, &metav1.LabelSelector{MatchLabels: map[string]string{"team": "a"}}),
			Conditions:     oneOf(t, "conditions", nil, nil, []v1alpha1.MatchCondition{{Name: "routes", Expression: "object.kind == 'HTTPRoute'"}}),
		},
		References: oneOf(t, "references", nil, []string{"*"}, []string{"parent", "depends-on"}, []string{"backend"}),
		Requires:   rapid.SliceOfN(rapid.Custom(requirement), 0, 2).Draw(t, "requires"),
		Actions: v1alpha1.Actions{
			Degraded: action("degraded"), Impaired: action("impaired"), Progressing: action("progressing"), Missing: action("missing"), Unknown: action("unknown"),
		},
		DegradedFor: metav1.Duration{Duration: oneOf(t, "degradedFor", 0, 0, 24*time.Hour)},
		OnUpdate:    oneOf(t, "onUpdate", v1alpha1.AnyChange, v1alpha1.NewReferences),
	}
}

func requirement(t *rapid.T) v1alpha1.Requirement {
	r := v1alpha1.Requirement{
		GroupKind:  v1alpha1.GroupKind{Group: "apps", Kind: "Deployment"},
		HealthyFor: oneOf(t, "healthyFor", nil, nil, &metav1.Duration{Duration: 24 * time.Hour}),
		SameImages: oneOf(t, "sameImages", false, false, true),
	}
	if rapid.Bool().Draw(t, "named") {
		r.Name = fmt.Sprint("d", rapid.IntRange(0, targets-1).Draw(t, "name"))
		return r
	}
	r.Selector = &metav1.LabelSelector{MatchLabels: map[string]string{"tier": "data"}}
	r.MinHealthy = oneOf(t, "minHealthy", nil, new(intstr.FromInt32(1)), new(intstr.FromString("60%")))
	return r
}
