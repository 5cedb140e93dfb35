package status

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/display"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/health"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// appendClusterProblems adds the dead controllers, APIServices and admission webhooks that the list
// lacks. They affect every namespace. Few users may list them, so what cannot be read is left out.
func appendClusterProblems(ctx context.Context, v *view.View, problems []*Problem) []*Problem {
	for _, result := range slices.Concat(deadControllers(ctx, v), deadAPIServices(ctx, v), deadWebhooks(ctx, v)) {
		if !slices.ContainsFunc(problems, func(p *Problem) bool { return p.Key == result.Target }) {
			problems = append(problems, newProblem(ctx, v, decision.Prerequisite{Result: result}))
		}
	}
	return problems
}

func deadControllers(ctx context.Context, v *view.View) []checks.Result {
	var controllers []*rules.Controller
	for _, kind := range v.Engine.Kinds.All() {
		if v.Engine.Rules.HasReferences(kind.GroupKind) {
			rule := v.Engine.Rules.For(kind.GroupKind)
			for _, name := range rule.ControllerNames() {
				controllers = append(controllers, rule.Controller(name))
			}
		}
	}
	results := make([][]checks.Result, len(controllers))
	view.Each(len(controllers), func(i int) { results[i] = checks.Controller{Controller: controllers[i]}.Evaluate(ctx, nil, v.Graph()) })
	return slices.Concat(results...)
}

func deadAPIServices(ctx context.Context, v *view.View) (dead []checks.Result) {
	services, _ := v.List(ctx, graph.Query{Kind: schema.GroupKind{Group: "apiregistration.k8s.io", Kind: "APIService"}})
	for _, service := range services {
		if assessment, err := v.Graph().Judge(ctx, service); err == nil && isDown(assessment) {
			dead = append(dead, checks.Result{}.With(assessment, nil))
		}
	}
	return dead
}

func deadWebhooks(ctx context.Context, v *view.View) (dead []checks.Result) {
	for _, kind := range []string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"} {
		info := v.Engine.Kinds.Lookup(schema.GroupKind{Group: "admissionregistration.k8s.io", Kind: kind})
		if info == nil {
			continue
		}
		configurations, _ := v.Objects(ctx, info, "", labels.Everything())
		slices.SortFunc(configurations, func(a, b *object.Object) int { return a.Compare(b.Key) })
		for _, configuration := range configurations {
			for _, webhook := range configuration.Member("webhooks").Array() {
				service := webhook.Get("clientConfig.service")
				if !service.Exists() {
					continue
				}
				target := object.Key{Kind: "Service", Namespace: service.Get("namespace").Str, Name: service.Get("name").Str}
				assessment, err := v.Graph().Assess(ctx, configuration.Key, rules.Link{Via: graph.ViaDependsOn, Target: target})
				if err != nil || !isDown(assessment) {
					continue
				}
				effect := "refuses the requests that it matches"
				if webhook.Get("failurePolicy").Str == "Ignore" {
					effect = "is skipped"
				}
				summary := fmt.Sprintf("%s is %s, so the admission webhook %q of %s %s", target, assessment.Status, webhook.Get("name").Str, configuration.Key, effect)
				dead = append(dead, checks.Result{Summary: display.Clean(summary)}.With(assessment, nil))
			}
		}
	}
	return dead
}

func isDown(a graph.Assessment) bool { return !a.Fine() && !a.Serving && a.Status != health.Unknown }
