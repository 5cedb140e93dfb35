package controller

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/index"
	"github.com/healthgate/healthgate/internal/memory"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/rules"
	"github.com/healthgate/healthgate/test/harness"
)

// The tests share one API server, and run one at a time.
var (
	server *harness.Cluster
	admin  *cluster.Client
)

func TestMain(m *testing.M) {
	var err error
	server, err = harness.Start(context.Background())
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	code := 1
	admin, err = cluster.NewClient(server.Config)
	if err == nil {
		code = m.Run()
	}
	if err := errors.Join(err, server.Stop()); err != nil {
		fmt.Println(err)
		code = 1
	}
	os.Exit(code)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func await(t *testing.T, check func() error) {
	t.Helper()
	must(t, harness.Await(t.Context(), check))
}

// background runs a loop until the test ends or stop is called. Both wait for it to return.
func background(t *testing.T, run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return stop
}

func watchCRDs(t *testing.T, changed func()) *index.Index {
	watches := index.New(admin, memory.New("", nil), changed)
	watches.Set(t.Context(), []*kinds.Info{cluster.CRDs}, rules.NewSet(nil, nil))
	return watches
}

// gadgetCRD defines Gadget in a group, with the given properties in its spec.
func gadgetCRD(group, properties string) string {
	return fmt.Sprintf(`
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.%[1]s}
spec:
  group: %[1]s
  scope: Cluster
  names: {kind: Gadget, plural: gadgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {%[2]s}}}}}
`, group, properties)
}
