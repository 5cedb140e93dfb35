package admission_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/healthgate/healthgate/pkg/admission"
)

// deploymentReview returns a request as the API server sends it, for a Deployment with so many variables.
func deploymentReview(operation string, variables int) string {
	var env, owned []string
	for i := range variables {
		env = append(env, fmt.Sprintf(`{"name":"FLAG_%d","value":"https://flags.example.com/%[1]d"}`, i))
		owned = append(owned, fmt.Sprintf(`"k:{\"name\":\"FLAG_%d\"}":{".":{},"f:name":{},"f:value":{}}`, i))
	}
	deployment := `{"kind":"Deployment","apiVersion":"apps/v1","metadata":{"name":"web","namespace":"shop","uid":"7c1f0f0e-52a4-4a43-9d0b-0d4d5c1e8a11",` +
		`"generation":2,"creationTimestamp":"2026-01-01T00:00:00Z","labels":{"app":"web"},"managedFields":[{"manager":"kubectl","operation":"Apply",` +
		`"apiVersion":"apps/v1","time":"2026-01-01T00:00:00Z","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:selector":{},"f:template":{"f:spec":` +
		`{"f:containers":{"k:{\"name\":\"web\"}":{".":{},"f:image":{},"f:env":{` + strings.Join(owned, ",") + `}}}}}}}}]},` +
		`"spec":{"replicas":2,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":` +
		`[{"name":"web","image":"web:2","env":[` + strings.Join(env, ",") + `]}]}}},"status":{}}`
	old := "null"
	if operation == "UPDATE" {
		old = deployment
	}
	const kind, resource = `{"group":"apps","version":"v1","kind":"Deployment"}`, `{"group":"apps","version":"v1","resource":"deployments"}`
	return `{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","request":{"uid":"42","kind":` + kind + `,"resource":` + resource +
		`,"requestKind":` + kind + `,"requestResource":` + resource + `,"name":"web","namespace":"shop","operation":"` + operation +
		`","userInfo":{"username":"developer","groups":["system:authenticated"]},"object":` + deployment + `,"oldObject":` + old +
		`,"dryRun":false,"options":{"kind":"UpdateOptions","apiVersion":"meta.k8s.io/v1","fieldManager":"kubectl"}}}`
}

func BenchmarkHandler(b *testing.B) {
	handler := admission.Handler{Observer: new(observed), Answer: func(context.Context, *admission.Review) admission.Response { return admission.Allow() }}
	for name, review := range map[string]string{
		"create": deploymentReview("CREATE", 5), "update": deploymentReview("UPDATE", 5), "large": deploymentReview("UPDATE", 1400),
	} {
		b.Run(name, func(b *testing.B) {
			body := strings.NewReader(review)
			request, recorder := httptest.NewRequest(http.MethodPost, "/?timeout=3s", body), &httptest.ResponseRecorder{}
			b.SetBytes(body.Size())
			b.ReportAllocs()
			for b.Loop() {
				_, _ = body.Seek(0, io.SeekStart)
				handler.ServeHTTP(recorder, request)
			}
			if recorder.Code != http.StatusOK {
				b.Fatalf("got status %d", recorder.Code)
			}
		})
	}
}
