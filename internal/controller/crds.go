package controller

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math"
	"net/http"
	"strings"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	utilversion "k8s.io/apimachinery/pkg/util/version"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"

	"github.com/healthgate/healthgate/charts"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/index"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	// appliedByAnnotation holds the version of the program that last applied a CRD.
	appliedByAnnotation = "healthgate.dev/applied-by"
	// These bound the writes when something else keeps changing the CRDs back.
	crdWritesPerSecond, crdWriteBurst = 1, 30
)

var crdBackoff = wait.Backoff{Duration: retryAfter, Factor: 2, Steps: math.MaxInt, Cap: time.Minute}

// CRDInstaller keeps healthgate's own CRDs up to date, which Helm does not. It never takes a field
// out of a schema, because the API server would prune that field from users' gates and rules.
// It runs on every replica, since the newest one may not be the leader.
type CRDInstaller struct {
	Client *cluster.Client
	CRDs   []*object.Object
	// Index watches CRDs, and Wake is raised when one of them may have changed.
	Index *index.Index
	Wake  cluster.Signal
	// Version is the program's. It decides between CRDs that have the same fields.
	Version string

	// checked holds, by name, the resource version at which each CRD was last found up to date.
	checked map[string]string
	writes  *rate.Limiter
}

// Run returns when ctx ends. It calls tried after each attempt.
func (c *CRDInstaller) Run(ctx context.Context, tried func()) {
	c.checked, c.writes = map[string]string{}, rate.NewLimiter(crdWritesPerSecond, crdWriteBurst)
	logged, backoff := "", crdBackoff
	c.Wake.Loop(ctx, func() time.Duration {
		var failures error
		for _, crd := range c.CRDs {
			failures = errors.Join(failures, c.ensure(ctx, crd))
		}
		tried()
		if failures != nil && failures.Error() != logged && ctx.Err() == nil {
			slog.WarnContext(ctx, "the CRDs are not up to date", "cause", failures)
		}
		logged = fmt.Sprint(failures)
		if failures == nil {
			backoff = crdBackoff
			return recheckEvery
		}
		return backoff.Step()
	})
}

// EmbeddedCRDs returns the CRDs of the chart that this program was built with.
func EmbeddedCRDs() (crds []*object.Object, err error) {
	files, err := fs.Glob(charts.CRDs, "healthgate/crds/*.yaml")
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		text, err := manifest.ReadText(charts.CRDs, file)
		if err != nil {
			return nil, err
		}
		objects, err := manifest.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		crds = append(crds, objects...)
	}
	return crds, nil
}

// ensure checks a CRD, unless the watch shows that it has not changed since the last check.
func (c *CRDInstaller) ensure(ctx context.Context, own *object.Object) error {
	if store := c.Index.Watch(kinds.CRD).Store(); store != nil {
		if record := store.Get("", own.Name); record != nil && record.ResourceVersion == c.checked[own.Name] {
			return nil
		}
	}
	ctx, cancel := context.WithTimeout(ctx, writeTimeout)
	defer cancel()
	// A conflict means that the CRD changed after it was read, so it is compared again.
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error { return c.check(ctx, own) })
	if err != nil {
		return fmt.Errorf("%s: %w", own.Name, err)
	}
	return nil
}

func (c *CRDInstaller) check(ctx context.Context, own *object.Object) error {
	stored, err := c.Client.Get(ctx, cluster.CRDs, "", own.Name)
	if err != nil {
		return err
	}
	if stored == nil && c.checked[own.Name] != "" {
		// Somebody deleted it while this replica ran, and may be uninstalling healthgate.
		return nil
	}
	wanted, err := c.wanted(own, stored)
	if err != nil {
		return err
	}
	if wanted != nil {
		stored, err = c.apply(ctx, wanted)
		if err != nil {
			return err
		}
	}
	c.checked[own.Name] = strings.Clone(stored.ResourceVersion)
	return nil
}

// wanted returns what to apply over the stored CRD, or nil to leave that as it is.
func (c *CRDInstaller) wanted(own, stored *object.Object) (*unstructured.Unstructured, error) {
	var wanted, current unstructured.Unstructured
	if err := own.Decode(&wanted.Object); err != nil {
		return nil, err
	}
	if err := unstructured.SetNestedField(wanted.Object, c.Version, "metadata", "annotations", appliedByAnnotation); err != nil {
		return nil, err
	}
	if stored == nil {
		// No stored object has this version, so the write conflicts if the CRD is created meanwhile.
		wanted.SetResourceVersion("1")
		return &wanted, nil
	}
	if err := stored.Decode(&current.Object); err != nil {
		return nil, err
	}
	wanted.SetResourceVersion(stored.ResourceVersion)
	wanted.SetUID(current.GetUID())

	ours, theirs := schemasOf(&wanted), schemasOf(&current)
	if stored.Deleting() || theirs.hasVersionNotIn(ours) {
		return nil, nil
	}
	weHaveMore := ours.hasVersionNotIn(theirs) || schemasOf(current.DeepCopy()).addFieldsOf(ours)
	theyHaveMore := ours.addFieldsOf(theirs)
	if !weHaveMore && (theyHaveMore || isLater(current.GetAnnotations()[appliedByAnnotation], c.Version)) {
		return nil, nil
	}
	return &wanted, nil
}

// isLater compares versions of the program. A build without a version is earlier than any other.
func isLater(version, than string) bool {
	first, err := utilversion.ParseSemantic(version)
	if err != nil {
		return false
	}
	second, err := utilversion.ParseSemantic(than)
	return err != nil || first.GreaterThan(second)
}

// apply returns the CRD as it is then stored. The API server stores nothing if nothing differs.
func (c *CRDInstaller) apply(ctx context.Context, crd *unstructured.Unstructured) (*object.Object, error) {
	body, err := json.Marshal(crd.Object)
	if err != nil {
		return nil, err
	}
	if err := c.writes.Wait(ctx); err != nil {
		return nil, err
	}
	result := c.Client.Request(http.MethodPatch, cluster.CRDs, "").Name(crd.GetName()).SetHeader("Content-Type", string(types.ApplyYAMLPatchType)).
		Param("fieldManager", fieldManager).Param("force", "true").Body(body).Do(ctx)
	if err := result.Error(); err != nil {
		return nil, err
	}
	stored, _ := result.Raw() // Its error was checked above.
	return object.Parse(string(stored))
}
