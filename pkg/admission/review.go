// Package admission speaks the API server's protocol: an AdmissionReview in, a response out.
package admission

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	admissionv1 "k8s.io/api/admission/v1"

	"github.com/healthgate/healthgate/pkg/gate"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	reviewVersion = "admission.k8s.io/v1"
	reviewKind    = "AdmissionReview"
)

// Review is what healthgate uses of an AdmissionReview. Its strings, and those of its objects, are
// the very bytes of the body: clone any that must outlive the answer.
type Review struct {
	UID         string
	Operation   admissionv1.Operation
	SubResource string
	// UserJSON is the request's userInfo.
	UserJSON string
	// Change has an Object only if the review is about a create or an update.
	gate.Change
	// Deadline is when the answer must leave.
	Deadline time.Time
}

// Writes says whether the review is about the creation or update of an object itself.
func (r *Review) Writes() bool { return r.Object != nil && r.SubResource == "" }

// ParseReview checks a body and locates its parts, in one pass. The body must not change while the
// review is in use.
func ParseReview(body []byte) (*Review, error) { return new(parser).parse(body) }

// parser holds all the memory of one review at a time.
type parser struct {
	scanner
	request request
}

func (p *parser) parse(body []byte) (*Review, error) {
	p.request = request{}
	s, request := &p.scanner, &p.request
	s.start(body)

	var version, kind string
	err := s.members(func(name string) error {
		if name == "request" {
			return request.scan(s)
		}
		value, err := s.value()
		switch name {
		case "apiVersion":
			version = text(value)
		case "kind":
			kind = text(value)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if _, err := s.tokens.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, errors.New("more follows the review")
	}
	if version != reviewVersion || kind != reviewKind {
		return nil, fmt.Errorf("got %.64q of %.64q, not %s of %s", kind, version, reviewKind, reviewVersion)
	}
	return request.review()
}

// request is the members of an AdmissionRequest.
type request struct {
	Review
	namespace, name, object, oldObject string
	parsed, parsedOld                  object.Object
}

func (r *request) scan(s *scanner) error {
	start := s.tokens.InputOffset()
	err := s.members(func(name string) error {
		value, err := s.value()
		switch name {
		case "uid":
			r.UID = text(value)
		case "operation":
			r.Operation = admissionv1.Operation(text(value))
		case "subResource":
			r.SubResource = text(value)
		case "namespace":
			r.namespace = text(value)
		case "name":
			r.name = text(value)
		case "userInfo":
			r.UserJSON, r.User = value, readUser(gjson.Parse(value))
		case "object":
			r.object = value
		case "oldObject":
			r.oldObject = value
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
	r.Request = strings.TrimLeft(s.text[start:s.tokens.InputOffset()], ": \t\r\n")
	return nil
}

func readUser(userInfo gjson.Result) (user gate.User) {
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
	if r.Operation != admissionv1.Create && r.Operation != admissionv1.Update {
		return &r.Review, nil
	}
	if r.Object, err = r.parseObject(r.object, &r.parsed); err != nil {
		return nil, fmt.Errorf("request.object: %w", err)
	}
	if r.Operation == admissionv1.Update {
		if r.Old, err = r.parseObject(r.oldObject, &r.parsedOld); err != nil {
			return nil, fmt.Errorf("request.oldObject: %w", err)
		}
	}
	return &r.Review, nil
}

func (r *request) parseObject(value string, into *object.Object) (*object.Object, error) {
	obj, err := into.Reset(value)
	if err != nil {
		return nil, err
	}
	// A request about a Namespace has that as its namespace, although the object is in none.
	if obj.Name = cmp.Or(obj.Name, r.name); obj.GroupKind() != kinds.Namespace {
		obj.Namespace = cmp.Or(obj.Namespace, r.namespace)
	}
	return obj, nil
}
