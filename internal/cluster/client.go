// Package cluster reads an API server. Objects stay JSON, and lists are streamed, so that neither
// time nor memory goes into fields that no rule reads.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// Client reads objects of any kind. It has no rate limit of its own.
type Client struct {
	rest rest.Interface
	// renewals counts the times that every long watch was told to start again.
	renewals    atomic.Int64
	roleChanges atomic.Int64
}

// NewClient connects to an API server.
func NewClient(config *rest.Config) (*Client, error) {
	config = dynamic.ConfigFor(config)
	config.QPS, config.AcceptContentTypes, config.ContentType = -1, "application/json", "application/json"
	client, err := rest.UnversionedRESTClientFor(config)
	return &Client{rest: client}, err
}

// Collection is the objects of a kind: in all namespaces and of all names, unless narrowed.
type Collection struct {
	Kind          *kinds.Info
	Namespace     string
	Name          string
	LabelSelector string
	// Metadata asks for objects with nothing but their apiVersion, kind and metadata.
	Metadata bool
}

// accept sets the form in which the API server sends one object, or with the suffix "List" many.
func (of Collection) accept(request *rest.Request, suffix string) *rest.Request {
	if of.Metadata {
		request.SetHeader("Accept", "application/json;as=PartialObjectMetadata"+suffix+";g=meta.k8s.io;v=v1,application/json")
	}
	return request
}

// parse gives an object the collection's own apiVersion and kind. Lists of built-in kinds leave
// them out of their items, and metadata comes as a PartialObjectMetadata.
func (of Collection) parse(text string) (*object.Object, error) {
	obj, err := object.Parse(text)
	if err != nil || obj.Name == "" || obj.Kind != "" && !of.Metadata {
		return obj, err
	}
	members := obj.JSON[1:]
	if of.Metadata {
		members = `"metadata":` + obj.Member("metadata").Raw + "}"
	}
	apiVersion := schema.GroupVersion{Group: of.Kind.Group, Version: of.Kind.Version}.String()
	return object.Parse(`{"apiVersion":"` + apiVersion + `","kind":"` + of.Kind.Kind + `",` + members)
}

// Request starts a request about a kind in a namespace.
func (c *Client) Request(verb string, kind *kinds.Info, namespace string) *rest.Request {
	root := "/apis/" + kind.Group
	if kind.Group == "" {
		root = "/api"
	}
	return c.rest.Verb(verb).AbsPath(root, kind.Version).NamespaceIfScoped(namespace, kind.Namespaced && namespace != "").Resource(kind.Plural)
}

func (c *Client) collection(of Collection) *rest.Request {
	request := c.Request("GET", of.Kind, of.Namespace)
	if of.Name != "" {
		request.Param("fieldSelector", "metadata.name="+of.Name)
	}
	if of.LabelSelector != "" {
		request.Param("labelSelector", of.LabelSelector)
	}
	return request
}

// Get returns an object, or nil if it does not exist.
func (c *Client) Get(ctx context.Context, kind *kinds.Info, namespace, name string) (*object.Object, error) {
	return c.GetNamed(ctx, Collection{Kind: kind, Namespace: namespace, Name: name})
}

// GetNamed returns the object that a collection names, or nil if it does not exist.
func (c *Client) GetNamed(ctx context.Context, of Collection) (*object.Object, error) {
	namespace, name := of.Namespace, of.Name
	if name == "" || len(rest.IsValidPathSegmentName(name))+len(rest.IsValidPathSegmentName(namespace)) > 0 {
		return nil, nil
	}
	result := of.accept(c.Request("GET", of.Kind, namespace), "").Name(name).Do(ctx)
	err := result.Error()
	// A kind that is no longer served is a 404 too, but says nothing of the object.
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && apierrors.IsNotFound(err) &&
		status.ErrStatus.Details != nil && status.ErrStatus.Details.Name == name && !apierrors.IsUnexpectedServerError(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	body, _ := result.Raw()
	return of.parse(string(body))
}

// List calls each with every object as it is now.
func (c *Client) List(ctx context.Context, of Collection, each func(*object.Object)) error {
	_, err := readList(ctx, c.collection(of), of, each)
	return err
}

// lenient skips the checks that the API server has already made.
var lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

func readList(ctx context.Context, request *rest.Request, of Collection, each func(*object.Object)) (resourceVersion string, err error) {
	body, err := of.accept(request, "List").Stream(ctx)
	if err != nil {
		return "", err
	}
	defer closeBody(body)
	list := struct {
		Metadata metav1.ListMeta `json:"metadata"`
		Items    streamedItems   `json:"items"`
	}{Items: streamedItems{of, each}}
	err = json.UnmarshalRead(body, &list, lenient)
	return list.Metadata.ResourceVersion, err
}

func closeBody(body io.Closer) { _ = body.Close() }

// streamedItems hands on each item of a list as it arrives.
type streamedItems struct {
	of   Collection
	each func(*object.Object)
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (s *streamedItems) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if decoder.PeekKind() != '[' {
		return decoder.SkipValue()
	}
	if _, err := decoder.ReadToken(); err != nil {
		return err
	}
	for decoder.PeekKind() != ']' {
		text, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		obj, err := s.of.parse(string(text))
		if err != nil {
			return fmt.Errorf("an item of the list: %w", err)
		}
		s.each(obj)
	}
	_, err := decoder.ReadToken()
	return err
}
