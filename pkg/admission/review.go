// Package admission reads the API server's AdmissionReviews and writes the responses.
package admission

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/tidwall/gjson"
	admissionv1 "k8s.io/api/admission/v1"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	reviewVersion = "admission.k8s.io/v1"
	reviewKind    = "AdmissionReview"
)

// Review is what healthgate uses of an AdmissionReview.
type Review struct {
	UID         string
	Operation   admissionv1.Operation
	SubResource string
	// UserJSON is the request's userInfo.
	UserJSON string
	// Change has an Object only if the review is about a create, an update or a delete.
	checks.Change
}

// Writes says whether the review is about the creation or update of an object itself.
func (r *Review) Writes() bool { return r.isAboutObject() && r.Operation != admissionv1.Delete }

// Deletes says whether the review is about the deletion of its Object.
func (r *Review) Deletes() bool { return r.isAboutObject() && r.Operation == admissionv1.Delete }

func (r *Review) isAboutObject() bool { return r.Object != nil && r.SubResource == "" }

// ParseReview validates a body and locates its parts, in one pass.
func ParseReview(body []byte) (*Review, error) { return scanReview(new(object.Scanner), body) }

func scanReview(s *object.Scanner, body []byte) (*Review, error) {
	s.Reset(body)
	request := request{Review: &Review{}}
	var version, kind string
	_, err := s.Members(func(name string) error {
		if name == "request" {
			return request.scan(s)
		}
		value, err := s.Value()
		switch name {
		case "apiVersion":
			version = object.Unquote(value)
		case "kind":
			kind = object.Unquote(value)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if !s.AtEnd() {
		return nil, errors.New("more follows the review")
	}
	if version != reviewVersion || kind != reviewKind {
		return nil, fmt.Errorf("got %.64q of %.64q, not %s of %s", kind, version, reviewKind, reviewVersion)
	}
	return request.review()
}

// request holds the members of an AdmissionRequest while they are read, in any order.
type request struct {
	*Review
	namespace, name   string
	object, oldObject *object.Object
}

func (r *request) scan(s *object.Scanner) (err error) {
	r.Request, err = s.Members(func(name string) (err error) {
		switch name {
		case "object":
			r.object, err = s.Object()
			return err
		case "oldObject":
			r.oldObject, err = s.Object()
			return err
		}
		value, err := s.Value()
		switch name {
		case "uid":
			r.UID = object.Unquote(value)
		case "operation":
			r.Operation = admissionv1.Operation(object.Unquote(value))
		case "subResource":
			r.SubResource = object.Unquote(value)
		case "namespace":
			r.namespace = object.Unquote(value)
		case "name":
			r.name = object.Unquote(value)
		case "userInfo":
			r.UserJSON, r.User = value, readUser(gjson.Parse(value))
		case "dryRun":
			r.DryRun = value == "true"
		case "options":
			r.FieldManager = gjson.Get(value, "fieldManager").Str
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("request: %w", err)
	}
	return nil
}

func readUser(userInfo gjson.Result) (user checks.User) {
	userInfo.ForEach(func(name, value gjson.Result) bool {
		switch name.Str {
		case "username":
			user.Name = value.Str
		case "groups":
			user.Groups = make([]string, 0, 4)
			if value.IsArray() {
				value.ForEach(func(_, group gjson.Result) bool { user.Groups = append(user.Groups, group.Str); return true })
			}
		}
		return true
	})
	return user
}

func (r *request) review() (_ *Review, err error) {
	if r.UID == "" {
		return nil, errors.New("request.uid is missing")
	}
	if r.Operation == admissionv1.Delete && r.oldObject != nil {
		r.Object, err = r.withKey(r.oldObject)
		return r.Review, err
	}
	if r.Operation != admissionv1.Create && r.Operation != admissionv1.Update {
		return r.Review, nil
	}
	r.Object, err = r.withKey(r.object)
	if err != nil {
		return nil, fmt.Errorf("request.object: %w", err)
	}
	if r.Operation == admissionv1.Update {
		r.Old, err = r.withKey(r.oldObject)
		if err != nil {
			return nil, fmt.Errorf("request.oldObject: %w", err)
		}
	}
	return r.Review, nil
}

// withKey fills in the name and the namespace that an object leaves to its request.
func (r *request) withKey(obj *object.Object) (*object.Object, error) {
	if obj == nil {
		return nil, errors.New("not a JSON object")
	}
	obj.Name = cmp.Or(obj.Name, r.name)
	// A request about a Namespace has that as its namespace, although the object is in none.
	if obj.GroupKind() != kinds.Namespace {
		obj.Namespace = cmp.Or(obj.Namespace, r.namespace)
	}
	return obj, nil
}
