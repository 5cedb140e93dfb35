package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// fieldManager is that of "kubectl apply --server-side", so that what it wrote and the manifest
// now lacks counts as removed.
const fieldManager = "kubectl"

// Server asks the real webhook, by dry runs.
type Server struct {
	Config *rest.Config
	// Namespace is for the manifests that name none.
	Namespace string
}

// Run is like the function Run, but the manifests do not see each other.
func (s Server) Run(ctx context.Context, manifests []*object.Object) (results []Result, problems []error) {
	client, err := cluster.NewClient(s.Config)
	if err != nil {
		return nil, []error{err}
	}
	served, err := client.Discover(ctx)
	if err != nil {
		return nil, []error{fmt.Errorf("asking the cluster for its kinds: %w", err)}
	}
	table := kinds.NewTable(served...)
	answers, failures := make([]Result, len(manifests)), make([]error, len(manifests))
	view.Each(len(manifests), func(i int) {
		manifest := manifests[i]
		manifest.Namespace = cmp.Or(manifest.Namespace, s.Namespace)
		manifest.Key = table.Scope(manifest.Key)
		answers[i], failures[i] = s.ask(ctx, client, table.Lookup(manifest.GroupKind()), manifest)
	})
	for i, failure := range failures {
		if failure != nil {
			problems = append(problems, fmt.Errorf("%s: %w", manifests[i].Key, failure))
		} else {
			results = append(results, answers[i])
		}
	}
	return results, problems
}

func (s Server) ask(ctx context.Context, client *cluster.Client, served *kinds.Info, manifest *object.Object) (Result, error) {
	if served == nil {
		return Result{}, fmt.Errorf("the cluster has no kind %s", manifest.GroupKind())
	}
	var body unstructured.Unstructured
	if err := body.UnmarshalJSON([]byte(manifest.JSON)); err != nil {
		return Result{}, err
	}
	// A saved object holds these, and an apply would be refused over them.
	body.SetManagedFields(nil)
	body.SetResourceVersion("")
	body.SetUID("")
	text, err := body.MarshalJSON()
	if err != nil {
		return Result{}, err
	}
	kind := *served
	kind.Version = cmp.Or(body.GroupVersionKind().Version, kind.Version)
	// An object with only a generateName cannot be applied.
	request := client.Request(http.MethodPost, &kind, manifest.Namespace)
	if body.GetName() != "" {
		request = client.Request(http.MethodPatch, &kind, manifest.Namespace).Name(body.GetName()).
			SetHeader("Content-Type", string(types.ApplyPatchType)).Param("force", "true")
	}
	var created bool
	response := request.Param("dryRun", "All").Param("fieldManager", fieldManager).
		WarningHandler(rest.NoWarnings{}).Body(text).Do(ctx).WasCreated(&created)

	result := Result{Key: manifest.Key, Operation: admissionv1.Update}
	if err := response.Error(); err != nil {
		result.Findings = denialFindings(err.Error())
		if result.Findings == nil {
			return Result{}, err
		}
		// A denial does not say whether the object exists.
		live, unread := client.Get(ctx, &kind, manifest.Namespace, body.GetName())
		if unread != nil {
			result.Operation = UnknownOperation
		}
		created = unread == nil && live == nil
	}
	if created {
		result.Operation = admissionv1.Create
	}
	for _, warning := range response.Warnings() {
		switch {
		case notChecked.MatchString(warning.Text):
			result.Uncertain = errors.New(warning.Text)
		case ownWarning.MatchString(warning.Text):
			result.Findings = append(result.Findings, warningFinding(warning.Text))
		default:
			s.Config.WarningHandler.HandleWarningHeader(warning.Code, warning.Agent, warning.Text)
		}
	}
	return result, nil
}
