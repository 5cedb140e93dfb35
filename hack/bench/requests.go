package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

func (b *bench) compareRoutes(ctx context.Context, name, namespace, want string, operation admissionv1.Operation, others ...target) error {
	reviews, err := b.routeReviews(ctx, namespace, want == allow, operation)
	if err != nil {
		return err
	}
	return b.compare(ctx, name, reviews, want, others...)
}

func (b *bench) compareAllowed(ctx context.Context, name string) error {
	return b.compareRoutes(ctx, name, "prod", allow, admissionv1.Create)
}

func (b *bench) routes(ctx context.Context) error {
	peers := b.deciders()[1:]
	return errors.Join(
		b.compareRoutes(ctx, "HTTPRoute, create, allowed", "prod", allow, admissionv1.Create, append([]target{b.bare}, peers...)...),
		b.compareRoutes(ctx, "HTTPRoute, update, allowed", "prod", allow, admissionv1.Update),
		b.compareRoutes(ctx, "HTTPRoute, create, warned", "staging", warn, admissionv1.Create),
		b.compareRoutes(ctx, "HTTPRoute, update, warned", "staging", warn, admissionv1.Update),
		b.compareRoutes(ctx, "HTTPRoute, create, denied", "prod", deny, admissionv1.Create, peers...),
	)
}

func (b *bench) compareObject(ctx context.Context, name string, obj *unstructured.Unstructured, operation admissionv1.Operation) error {
	review, err := b.review(ctx, obj, operation)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return b.compare(ctx, name, [][]byte{[]byte(review)}, allow)
}

// kinds measures every other kind that has references. The first is a Deployment.
func (b *bench) kinds(ctx context.Context) error {
	var list unstructured.UnstructuredList
	if err := list.UnmarshalJSON([]byte(template("subjects"))); err != nil {
		return err
	}
	subjects := list.Items
	large, err := enlarge(&subjects[0])
	err = errors.Join(err,
		b.compareObject(ctx, "Deployment, large, create", large, admissionv1.Create),
		b.compareObject(ctx, "Deployment, large, update", large, admissionv1.Update),
		b.compareObject(ctx, "Deployment, update", &subjects[0], admissionv1.Update))
	for _, subject := range subjects {
		err = errors.Join(err, b.compareObject(ctx, subject.GetKind()+", create", &subject, admissionv1.Create))
	}
	return err
}

// throughAPIServer compares dry runs in a gated namespace with those in one that is never sent.
func (b *bench) throughAPIServer(ctx context.Context) error {
	route, latencies := template("route"), map[string][]time.Duration{}
	for range 1000 {
		for _, namespace := range []string{"prod", "kube-system"} {
			sent := time.Now()
			body := strings.ReplaceAll(route, `"prod"`, `"`+namespace+`"`)
			if _, err := b.post(ctx, "/apis/gateway.networking.k8s.io/v1/namespaces/"+namespace+"/httproutes", body, true); err != nil {
				return err
			}
			latencies[namespace] = append(latencies[namespace], time.Since(sent))
		}
	}
	for _, q := range []float64{0.5, 0.99} {
		fmt.Printf("p%.0f of a dry run: %v with healthgate, %v without\n", q*100,
			quantile(latencies["prod"], q).Round(10*time.Microsecond), quantile(latencies["kube-system"], q).Round(10*time.Microsecond))
	}
	return nil
}

const clusterGatesPath = "/apis/healthgate.dev/v1alpha1/clusterhealthgates"

func (b *bench) addGates(ctx context.Context, from, to int, spec func(i int) string) error {
	return errors.Join(b.createMany(ctx, clusterGatesPath, from, to, func(i int) string {
		return fmt.Sprintf(`{"apiVersion": "healthgate.dev/v1alpha1", "kind": "ClusterHealthGate", "metadata": {"name": "gate-%d", "labels": {"bench": "yes"}}, "spec": %s}`, i, spec(i))
	}), b.AwaitReady(ctx))
}

func (b *bench) removeGates(ctx context.Context) error {
	return b.Clientset.RESTClient().Delete().AbsPath(clusterGatesPath).Param("labelSelector", "bench").Do(ctx).Error()
}

func (b *bench) manyGates(ctx context.Context) error {
	unmatched := func(i int) string {
		return []string{
			fmt.Sprintf(`{"match": {"namespaceSelector": {"matchLabels": {"team": "t%d"}}}}`, i),
			fmt.Sprintf(`{"match": {"objectSelector": {"matchLabels": {"app": "a%d"}}}}`, i),
			`{"match": {"kinds": [{"group": "apps", "kind": "Deployment"}]}}`,
		}[i%3]
	}
	return errors.Join(
		b.addGates(ctx, 0, 1, unmatched), b.compareAllowed(ctx, "1 gate that does not match"),
		b.addGates(ctx, 1, 1000, unmatched), b.compareAllowed(ctx, "1,000 gates that do not match"), b.removeGates(ctx))
}

func (b *bench) quorum(ctx context.Context) error {
	node := func(i int) string {
		return fmt.Sprintf(`{"metadata": {"name": "node-%d", "labels": {"pool": "web"}}, "status": {"conditions": [{"type": "Ready", "status": %q}]}}`,
			i, map[bool]string{true: "Unknown", false: "True"}[i%10 == 9])
	}
	quorum := func(int) string {
		return `{"requires": [{"kind": "Node", "selector": {"matchLabels": {"pool": "web"}}, "minHealthy": "80%"}]}`
	}
	return errors.Join(
		b.createMany(ctx, "/api/v1/nodes", 0, 5, node), b.addGates(ctx, 0, 1, quorum), b.compareAllowed(ctx, "a quorum over 5 nodes"),
		b.createMany(ctx, "/api/v1/nodes", 5, 5000, node), b.compareAllowed(ctx, "a quorum over 5,000 nodes"), b.removeGates(ctx))
}
