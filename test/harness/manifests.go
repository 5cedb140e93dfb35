package harness

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Decode returns the objects of a YAML or JSON stream.
func Decode(manifests string) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	decoder := yaml.NewYAMLOrJSONDecoder(strings.NewReader(manifests), 4096)
	for {
		var document runtime.RawExtension
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return objects, nil
		} else if err != nil {
			return nil, err
		}
		if len(document.Raw) == 0 {
			continue
		}
		object := &unstructured.Unstructured{}
		if err := object.UnmarshalJSON(document.Raw); err != nil {
			return nil, err
		}
		objects = append(objects, object)
	}
}

func each(manifests string, do func(*unstructured.Unstructured) error) error {
	objects, err := Decode(manifests)
	if err != nil {
		return err
	}
	for _, object := range objects {
		if err := do(object); err != nil {
			return fmt.Errorf("%s %s: %w", object.GetKind(), object.GetName(), err)
		}
	}
	return nil
}

// Apply applies manifests in order, server-side. Where one has a status, that replaces the
// object's. After a CRD it waits until the kind is served, or its names are refused.
func (c *Client) Apply(ctx context.Context, manifests string) error {
	return each(manifests, func(object *unstructured.Unstructured) error { return c.ApplyObject(ctx, object) })
}

// ApplyObject is Apply for one decoded object.
func (c *Client) ApplyObject(ctx context.Context, object *unstructured.Unstructured) error {
	if err := c.applySpec(ctx, object); err != nil {
		return err
	}
	if object.GetKind() == "CustomResourceDefinition" {
		return c.awaitCRD(ctx, object.GetName())
	}
	if object.Object["status"] == nil {
		return nil
	}
	return c.replaceStatus(ctx, object)
}

// SetStatus replaces the status of existing objects with that of their manifests, and nothing else.
func (c *Client) SetStatus(ctx context.Context, manifests string) error {
	return each(manifests, func(object *unstructured.Unstructured) error { return c.replaceStatus(ctx, object) })
}

// Delete deletes the objects of the manifests, where they exist.
func (c *Client) Delete(ctx context.Context, manifests string) error {
	return each(manifests, func(object *unstructured.Unstructured) error {
		return client.IgnoreNotFound(c.API.Delete(ctx, object))
	})
}

func (c *Client) applySpec(ctx context.Context, object *unstructured.Unstructured, options ...client.ApplyOption) error {
	object = object.DeepCopy()
	delete(object.Object, "status")
	options = append([]client.ApplyOption{client.FieldOwner("harness"), client.ForceOwnership}, options...)
	return c.API.Apply(ctx, client.ApplyConfigurationFromUnstructured(object), options...)
}

func (c *Client) replaceStatus(ctx context.Context, object *unstructured.Unstructured) error {
	patch, err := json.Marshal([]map[string]any{{"op": "add", "path": "/status", "value": object.Object["status"]}})
	if err != nil {
		return err
	}
	err = c.API.Status().Patch(ctx, object.DeepCopy(), client.RawPatch(types.JSONPatchType, patch))
	if apierrors.IsNotFound(err) {
		// The kind may have no status subresource.
		return c.API.Patch(ctx, object.DeepCopy(), client.RawPatch(types.JSONPatchType, patch))
	}
	return err
}
