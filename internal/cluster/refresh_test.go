package cluster

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/history"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/test/harness"
)

// RoundTrip implements http.RoundTripper.
func (r responder) RoundTrip(request *http.Request) (*http.Response, error) { return r(request) }

// The cache here never changes, as behind a watch that has stalled.
func TestALiveListOfAStaleCacheIsCurrentWithoutListingWholeObjects(t *testing.T) {
	ctx := t.Context()
	server, err := harness.Start(ctx)
	must(t, err)
	t.Cleanup(func() { must(t, server.Stop()) })
	var lists, wholeLists atomic.Int64
	config := rest.CopyConfig(server.Config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return responder(func(request *http.Request) (*http.Response, error) {
			if request.URL.Query().Has("labelSelector") {
				lists.Add(1)
				if !strings.Contains(request.Header.Get("Accept"), "PartialObjectMetadata") {
					wholeLists.Add(1)
				}
			}
			return next.RoundTrip(request)
		})
	})
	client, err := NewClient(config)
	must(t, err)
	kind := &kinds.Info{GroupKind: schema.GroupKind{Kind: "Node"}, Version: "v1", Plural: "nodes"}
	set, nodes := rules.NewSet(nil, nil), server.Clientset.CoreV1().Nodes()

	for pool, size := range map[string]int{"compared": maxPlainList + 1, "replayed": maxMetadataList + 1} {
		t.Run(pool, func(t *testing.T) {
			name := func(i int) string { return fmt.Sprint(pool, "-", i) }
			create := func(i int) error {
				node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name(i), Labels: labels.Set{"pool": pool}}}
				node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionFalse}}
				_, err := nodes.Create(ctx, node, metav1.CreateOptions{})
				return err
			}
			patch := func(i int, text string, subresource ...string) {
				_, err := nodes.Patch(ctx, name(i), types.MergePatchType, []byte(text), metav1.PatchOptions{}, subresource...)
				must(t, err)
			}
			var writers errgroup.Group
			writers.SetLimit(16)
			for i := range size {
				writers.Go(func() error { return create(i) })
			}
			must(t, writers.Wait())
			list := func() (records graph.Selection, version string) {
				of := Collection{Kind: kind, LabelSelector: "pool=" + pool}
				version, err := readList(ctx, client.collection(of), of, func(obj *object.Object) {
					records = append(records, graph.NewRecord(set.For(kind.GroupKind), obj, history.Options{}))
				})
				must(t, err)
				return records, version
			}
			stale, version := list()
			reader := &Reader{Client: client, Cached: func(*rules.Rule, graph.Query) (graph.Selection, string) { return stale, version }}
			expectCurrent := func(healthy int) {
				t.Helper()
				want, _ := list()
				wholeLists.Store(0)
				// On a busy machine a replay may give way to a list of metadata, which must be as right.
				must(t, harness.Await(ctx, func() error {
					lists.Store(0)
					session := &Session{Reader: reader, Rules: set, Kinds: kinds.NewTable(*kind)}
					got, err := session.List(ctx, graph.Query{Kind: kind.GroupKind, Selector: graph.ParseSelector(`{"pool":"` + pool + `"}`)})
					must(t, err)
					if !maps.Equal(versions(got), versions(want)) || got.Healthy(0, time.Now()) != healthy || wholeLists.Load() != 0 {
						t.Fatalf("got %d records, %d Healthy, after %d whole lists; want the %d current ones, %d Healthy, after none",
							len(got), got.Healthy(0, time.Now()), wholeLists.Load(), len(want), healthy)
					}
					if size > maxMetadataList && lists.Load() > 0 {
						return errors.New("the metadata was listed")
					}
					return nil
				}))
			}

			expectCurrent(0)
			patch(0, `{"metadata":{"labels":{"pool":"other"}}}`)
			must(t, nodes.Delete(ctx, name(1), metav1.DeleteOptions{}))
			must(t, create(size))
			patch(2, `{"status":{"conditions":[{"type":"Ready","status":"True"}]}}`, "status")
			expectCurrent(1)
			// No change of a node marks the end of the replay when the last write is to another kind.
			patch(3, `{"status":{"conditions":[{"type":"Ready","status":"True"}]}}`, "status")
			must(t, server.Apply(ctx, "{apiVersion: v1, kind: Namespace, metadata: {name: "+pool+"}}"))
			expectCurrent(2)
		})
	}
}

func versions(records graph.Selection) map[string]string {
	byName := map[string]string{}
	for _, record := range records {
		byName[record.Name] = record.ResourceVersion
	}
	return byName
}
