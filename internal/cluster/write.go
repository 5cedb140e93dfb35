package cluster

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/healthgate/healthgate/pkg/kinds"
)

const writeTimeout = 15 * time.Second

// Apply creates or overwrites an object that healthgate owns. It is no error that its namespace is gone
// or on its way out.
func (c *Client) Apply(ctx context.Context, kind *kinds.Info, namespace, name string, content any) error {
	body, err := json.Marshal(content)
	if err != nil {
		return err
	}
	err = c.Request(http.MethodPatch, kind, namespace).Name(name).SetHeader("Content-Type", string(types.ApplyYAMLPatchType)).
		Param("fieldManager", "healthgate").Param("force", "true").Body(body).Timeout(writeTimeout).Do(ctx).Error()
	if apierrors.IsNotFound(err) || apierrors.HasStatusCause(err, corev1.NamespaceTerminatingCause) {
		return nil
	}
	return err
}

// Remove deletes an object, if it exists.
func (c *Client) Remove(ctx context.Context, kind *kinds.Info, namespace, name string) error {
	err := c.Request(http.MethodDelete, kind, namespace).Name(name).Timeout(writeTimeout).Do(ctx).Error()
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

// PatchStatus applies a JSON patch to an object's status.
func (c *Client) PatchStatus(ctx context.Context, kind *kinds.Info, namespace, name string, patch []byte) error {
	return c.Request(http.MethodPatch, kind, namespace).Name(name).SubResource("status").SetHeader("Content-Type", string(types.JSONPatchType)).
		Param("fieldManager", "healthgate").Body(patch).Timeout(writeTimeout).Do(ctx).Error()
}
