package helm

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"strings"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/quota"
	"github.com/healthgate/healthgate/pkg/release"
	"github.com/healthgate/healthgate/pkg/rules"
)

const (
	requesterLabel, releaseLabel = v1alpha1.Group + "/requester", v1alpha1.Group + "/release"
	// The burst and the rate of the passes that one namespace's releases get.
	passBurst, passesPerSecond = 200, 0.2
	sweepEvery                 = 10 * time.Minute
)

var (
	configMaps       = &kinds.Info{GroupKind: schema.GroupKind{Kind: "ConfigMap"}, Version: "v1", Plural: "configmaps", Namespaced: true}
	errTooManyPasses = errors.New("its namespace has had too many releases in a short time")
)

// Passes keeps each pass in a ConfigMap in healthgate's own namespace, where every replica finds it.
type Passes struct {
	client    *cluster.Client
	namespace string
	shares    *quota.Buckets
}

// NewPasses returns the passes in healthgate's namespace.
func NewPasses(client *cluster.Client, namespace string) *Passes {
	return &Passes{client, namespace, quota.New(passBurst, passesPerSecond)}
}

func label(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

// Store replaces the requester's pass for a release, whose Secret is in a namespace.
func (p *Passes) Store(ctx context.Context, request Request, secretNamespace string, pass release.Pass) error {
	if p.shares.Left(secretNamespace) < 1 {
		return errTooManyPasses
	}
	p.shares.Spend(secretNamespace, 1)
	content, err := json.Marshal(pass)
	if err != nil {
		return err
	}
	requester, id := label(request.User.Username), label(request.Namespace+"/"+request.Name)
	stored := corev1.ConfigMap{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: configMaps.Kind},
		ObjectMeta: metav1.ObjectMeta{Name: "healthgate-pass-" + label(requester+id), Labels: map[string]string{requesterLabel: requester, releaseLabel: id}},
		Data:       map[string]string{"pass": string(content)},
	}
	if err := p.client.Apply(ctx, configMaps, p.namespace, stored.Name, stored); err != nil {
		return &graph.ReadError{Verb: "patch", Resource: configMaps.Resource(), Cause: err}
	}
	return nil
}

// For returns a function that reads, once, what the passes say of a change. It is nil for a change that
// is not Helm's.
func (p *Passes) For(set *rules.Set, change *checks.Change) func(context.Context) (release.Admission, error) {
	id := graph.HelmRelease(change.Object)
	if id == "" && !release.IsHook(change.Object) || strings.HasPrefix(change.FieldManager, "kubectl") {
		return nil
	}
	var once sync.Once
	var admission release.Admission
	var failure error
	return func(ctx context.Context) (release.Admission, error) {
		once.Do(func() {
			selector := requesterLabel + "=" + label(change.User.Name)
			if id != "" {
				selector += "," + releaseLabel + "=" + label(id)
			}
			ctx, cancel := context.WithDeadline(ctx, change.Deadline)
			defer cancel()
			write := release.WriteDigest(set.For(change.Object.GroupKind()), change.Old, change.Object)
			failure = p.each(ctx, selector, func(_ string, pass release.Pass) { admission.Add(pass, write, change.Now) })
		})
		return admission, failure
	}
}

func (p *Passes) each(ctx context.Context, selector string, do func(name string, pass release.Pass)) error {
	err := p.client.List(ctx, cluster.Collection{Kind: configMaps, Namespace: p.namespace, LabelSelector: selector}, func(obj *object.Object) {
		var pass release.Pass
		_ = json.Unmarshal([]byte(obj.Member("data").Get("pass").Str), &pass) // One that cannot be read has expired.
		do(obj.Name, pass)
	})
	if err != nil {
		return &graph.ReadError{Verb: "list", Resource: configMaps.Resource(), Cause: err}
	}
	return nil
}

// Sweep deletes the passes that have expired, while leading says so, until ctx ends.
func (p *Passes) Sweep(ctx context.Context, leading func() bool) {
	for ctx.Err() == nil {
		cluster.Sleep(ctx, sweepEvery)
		if !leading() {
			continue
		}
		// What fails is tried again in the next sweep.
		_ = p.each(ctx, requesterLabel, func(name string, pass release.Pass) {
			if time.Now().After(pass.Expires) {
				_ = p.client.Remove(ctx, configMaps, p.namespace, name)
			}
		})
	}
}
