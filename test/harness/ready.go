package harness

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/healthgate/healthgate/api/v1alpha1"
)

// AwaitReady waits until every gate and rule is Ready for its current generation, and until
// each of the given kinds, as "Kind.group", is in the status of some cluster gate.
func (c *Client) AwaitReady(ctx context.Context, kinds ...string) error {
	return Await(ctx, func() error {
		var (
			clusterGates v1alpha1.ClusterHealthGateList
			gates        v1alpha1.HealthGateList
			rules        v1alpha1.HealthRuleList
			sent         []string
		)
		errs := []error{c.API.List(ctx, &clusterGates), c.API.List(ctx, &gates), c.API.List(ctx, &rules)}
		for _, gate := range clusterGates.Items {
			errs = append(errs, ready(&gate, gate.Status.Conditions))
			sent = append(sent, gate.Status.Kinds...)
		}
		for _, gate := range gates.Items {
			errs = append(errs, ready(&gate, gate.Status.Conditions))
		}
		for _, rule := range rules.Items {
			errs = append(errs, ready(&rule, rule.Status.Conditions))
		}
		for _, kind := range kinds {
			if !slices.Contains(sent, kind) {
				errs = append(errs, fmt.Errorf("no cluster gate lists %s", kind))
			}
		}
		return errors.Join(errs...)
	})
}

func ready(object metav1.Object, conditions []metav1.Condition) error {
	condition := meta.FindStatusCondition(conditions, v1alpha1.ConditionReady)
	switch {
	case condition == nil || condition.ObservedGeneration != object.GetGeneration():
		return fmt.Errorf("%s has no status for generation %d", object.GetName(), object.GetGeneration())
	case condition.Status != metav1.ConditionTrue:
		return fmt.Errorf("%s is not Ready: %s: %s", object.GetName(), condition.Reason, condition.Message)
	}
	return nil
}
