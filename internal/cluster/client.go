// Package cluster reads an API server. Objects stay JSON, and lists are streamed, so that neither
// time nor memory goes into fields that no rule reads.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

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
	rest        rest.Interface
	watchLength time.Duration
}

// NewClient connects to an API server.
func NewClient(config *rest.Config) (*Client, error) {
	config = dynamic.ConfigFor(config)
	config.QPS, config.AcceptContentTypes, config.ContentType = -1, "application/json", "application/json"
	client, err := rest.UnversionedRESTClientFor(config)
	return &Client{rest: client, watchLength: defaultWatchLength}, err
}

// Collection is the objects of a kind: in all namespaces and of all names, unless narrowed.
type Collection struct {
	Kind          *kinds.Info
	Namespace     string
	Name          string
	LabelSelector string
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
	if name == "" || len(rest.IsValidPathSegmentName(name))+len(rest.IsValidPathSegmentName(namespace)) > 0 {
		return nil, nil
	}
	result := c.Request("GET", kind, namespace).Name(name).Do(ctx)
	err := result.Error()
	// A kind that is no longer served is a 404 too, but says nothing of the object.
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && apierrors.IsNotFound(err) &&
		status.ErrStatus.Details != nil && status.ErrStatus.Details.Name == name && !apierrors.IsUnexpectedServerError(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	body, _ := result.Raw()
	return object.Parse(string(body))
}

// List calls each with every object as it is now.
func (c *Client) List(ctx context.Context, of Collection, each func(*object.Object)) error {
	_, err := readList(ctx, c.collection(of), of.Kind, each)
	return err
}

// lenient skips the checks that the API server has already made.
var lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

func readList(ctx context.Context, request *rest.Request, kind *kinds.Info, each func(*object.Object)) (resourceVersion string, err error) {
	body, err := request.Stream(ctx)
	if err != nil {
		return "", err
	}
	defer closeBody(body)
	list := struct {
		Metadata metav1.ListMeta `json:"metadata"`
		Items    streamedItems   `json:"items"`
	}{Items: streamedItems{kind, each}}
	err = json.UnmarshalRead(body, &list, lenient)
	return list.Metadata.ResourceVersion, err
}

func closeBody(body io.Closer) { _ = body.Close() }

// streamedItems hands on each item of a list as it arrives.
type streamedItems struct {
	kind *kinds.Info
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
		obj, err := object.Parse(string(text))
		if err == nil && obj.Kind == "" && obj.Name != "" {
			// Lists of built-in kinds leave these out of their items.
			apiVersion := schema.GroupVersion{Group: s.kind.Group, Version: s.kind.Version}.String()
			obj, err = object.Parse(`{"apiVersion":"` + apiVersion + `","kind":"` + s.kind.Kind + `",` + obj.JSON[1:])
		}
		if err != nil {
			return fmt.Errorf("an item of the list: %w", err)
		}
		s.each(obj)
	}
	_, err := decoder.ReadToken()
	return err
}
