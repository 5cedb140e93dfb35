package admission_test

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"
	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubejson "k8s.io/apimachinery/pkg/util/json"

	"github.com/healthgate/healthgate/pkg/admission"
)

const (
	route  = `{"apiVersion":"gateway.networking.k8s.io/v1","kind":"HTTPRoute","metadata":{"name":"w\u0065b","generation":2,"labels":{"a":"b"}},"spec":{}}`
	update = `{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1","request": {"uid":"42","operation":"UPDATE","namespace":"shop","dryRun":true,` +
		`"userInfo":{"username":"ann","groups":["a","b"]},"object":` + route + `,"oldObject":` + route + `,"options":{"fieldManager":"kubectl"}}}`
)

func TestMalformedReviewsSayWhy(t *testing.T) {
	for body, want := range map[string]string{
		"":                     "EOF",
		"[]":                   "not a JSON object",
		update[:len(update)-9]: "unexpected EOF",
		update + "{}":          "more follows the review",
		strings.Replace(update, "k8s.io/v1", "k8s.io/v1beta1", 1):             `"admission.k8s.io/v1beta1", not AdmissionReview`,
		strings.Replace(update, `"uid":"42",`, "", 1):                         "request.uid is missing",
		strings.Replace(update, `"oldObject":`+route, `"oldObject":7`, 1):     "request.oldObject: not a JSON object",
		strings.Replace(update, `"spec":{}`, `"spec":`+nested(100_000), 1):    "exceeded max depth",
		`{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1"}`:       "request.uid is missing",
		`{"kind":"AdmissionReview","apiVersion":"admission.k8s.io/v1",7:"a"}`: "must be a string",
	} {
		if _, err := admission.ParseReview([]byte(body)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %.200v, want %q", body, err, want)
		}
	}
}

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

func TestANamespaceIsInNoNamespace(t *testing.T) {
	review, err := admission.ParseReview([]byte(strings.ReplaceAll(update, route, `{"apiVersion":"v1","kind":"Namespace","metadata":{"name":"shop"}}`)))
	if err != nil || review.Object.Namespace != "" {
		t.Errorf("got %+v, %v", review, err)
	}
}

// FuzzReview holds ParseReview to the decoder that Kubernetes uses.
func FuzzReview(f *testing.F) {
	f.Add(update)
	f.Add(strings.Replace(update, "UPDATE", "CREATE", 1))
	f.Add(strings.ReplaceAll(strings.Replace(update, "UPDATE", "DELETE", 1), `":`, "\" :\n"))
	f.Fuzz(func(t *testing.T, body string) {
		got, err := admission.ParseReview([]byte(body))
		if !json.Valid([]byte(body)) && err == nil {
			t.Fatal("accepted what is not JSON")
		}
		var standard admissionv1.AdmissionReview
		// No API server writes duplicate names, bad UTF-8 or fields of the wrong type.
		if !jsontext.Value(body).IsValid() || kubejson.Unmarshal([]byte(body), &standard) != nil || standard.Request == nil {
			return
		}
		want := standard.Request
		isObject := func(raw []byte) bool { return len(raw) > 0 && raw[0] == '{' }
		complete := standard.APIVersion == "admission.k8s.io/v1" && standard.Kind == "AdmissionReview" && want.UID != "" &&
			(want.Operation != admissionv1.Create || isObject(want.Object.Raw)) &&
			(want.Operation != admissionv1.Update || isObject(want.Object.Raw) && isObject(want.OldObject.Raw))
		if complete != (err == nil) {
			t.Fatalf("complete: %t, but got error %v", complete, err)
		}
		if complete {
			compare(t, got, want)
		}
	})
}

func compare(t *testing.T, got *admission.Review, want *admissionv1.AdmissionRequest) {
	t.Helper()
	if got.UID != string(want.UID) || got.Operation != want.Operation || got.SubResource != want.SubResource || got.DryRun != (want.DryRun != nil && *want.DryRun) ||
		got.User.Name != want.UserInfo.Username || !slices.Equal(got.User.Groups, want.UserInfo.Groups) || !json.Valid([]byte(got.Request)) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
	if want.Operation == admissionv1.Delete {
		want.Object = want.OldObject
	}
	var options metav1.UpdateOptions
	if kubejson.Unmarshal(want.Options.Raw, &options) == nil && got.FieldManager != options.FieldManager {
		t.Fatalf("got the field manager %q, want %q", got.FieldManager, options.FieldManager)
	}
	if got.Old != nil && got.Old.JSON != string(want.OldObject.Raw) || got.Object != nil && got.Object.JSON != string(want.Object.Raw) {
		t.Fatalf("got the objects %+v and %+v", got.Object, got.Old)
	}
	var metadata metav1.PartialObjectMetadata
	if got.Object == nil || kubejson.Unmarshal(want.Object.Raw, &metadata) != nil {
		return
	}
	if obj := got.Object; obj.Kind != metadata.Kind || obj.APIVersion != metadata.APIVersion || obj.Name != cmp.Or(metadata.Name, want.Name) || obj.Generation != metadata.Generation {
		t.Fatalf("got %+v, want %+v", obj, metadata)
	}
	for name, value := range metadata.Labels {
		if got.Object.Labels.Get(name) != value {
			t.Fatalf("got the labels %s, want %v", got.Object.Labels, metadata.Labels)
		}
	}
}
