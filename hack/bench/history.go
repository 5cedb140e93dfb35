package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/types"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/test/harness"
)

const (
	workloads, workloadNamespaces, failingWorkloads = 10_000, 100, 1000

	quietLength = 30 * time.Second
)

var historyWrite = regexp.MustCompile(`apiserver_request_total\{.*resource="healthhistories".*verb="(?:APPLY|PATCH|POST|PUT|DELETE)".*\} (\S+)`)

// historyWrites returns the API server's count of the writes of HealthHistories.
func (b *bench) historyWrites(ctx context.Context) (sum float64, err error) {
	metrics, err := b.Clientset.RESTClient().Get().AbsPath("/metrics").DoRaw(ctx)
	for _, series := range historyWrite.FindAllSubmatch(metrics, -1) {
		count, parseErr := strconv.ParseFloat(string(series[1]), 64)
		sum, err = sum+count, errors.Join(err, parseErr)
	}
	return sum, err
}

// history counts the writes of HealthHistories for Deployments under a denying gate: while nothing
// changes, and while a tenth of them fail, spread over all namespaces.
func (b *bench) history(ctx context.Context) error {
	if err := errors.Join(b.addWorkloads(ctx), b.setAvailable(ctx, workloads, 1), b.awaitStored(ctx, "Healthy", workloads)); err != nil {
		return err
	}
	first, firstErr := b.historyWrites(ctx)
	cluster.Sleep(ctx, quietLength)
	before, beforeErr := b.historyWrites(ctx)
	fmt.Printf("%d Deployments in %d namespaces: %.0f writes to store them, and %.0f in %v while nothing changes\n", workloads, workloadNamespaces, first, before-first, quietLength)

	began := time.Now()
	failErr := b.setAvailable(ctx, failingWorkloads, 0)
	failed := time.Since(began)
	storeErr := b.awaitStored(ctx, v1alpha1.Failing, failingWorkloads)
	after, afterErr := b.historyWrites(ctx)
	took := time.Since(began).Seconds()
	fmt.Printf("%d fail within %.1f s: all are stored after %.1f s, in %.0f writes, or %.1f a second\n", failingWorkloads, failed.Seconds(), took, after-before, (after-before)/took)
	return errors.Join(firstErr, beforeErr, failErr, storeErr, afterErr)
}

func deploymentsPath(namespace int) string {
	return fmt.Sprintf("/apis/apps/v1/namespaces/shop-%d/deployments", namespace)
}

func (b *bench) addWorkloads(ctx context.Context) error {
	err := b.createMany(ctx, "/api/v1/namespaces", 0, workloadNamespaces, func(i int) string {
		return fmt.Sprintf(`{"metadata": {"name": "shop-%d", "labels": {"healthgate.dev/enforce": "true"}}}`, i)
	})
	for namespace := 0; namespace < workloadNamespaces && err == nil; namespace++ {
		err = b.createMany(ctx, deploymentsPath(namespace), 0, workloads/workloadNamespaces, func(i int) string {
			return fmt.Sprintf(`{"metadata": {"name": "app-%d"}, "spec": {"selector": {"matchLabels": {"a": "b"}},
				"template": {"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [{"name": "main", "image": "shop"}]}}}}`, i)
		})
	}
	return err
}

// setAvailable reports for so many Deployments that their one pod is available, or not.
func (b *bench) setAvailable(ctx context.Context, count, pods int) error {
	status := fmt.Appendf(nil, `{"status": {"observedGeneration": 1, "replicas": 1, "updatedReplicas": 1, "readyReplicas": %[1]d, "availableReplicas": %[1]d,
		"conditions": [{"type": "Available", "status": %[2]q, "lastTransitionTime": %[3]q}, {"type": "Progressing", "status": "True", "reason": "NewReplicaSetAvailable"}]}}`,
		pods, []string{"False", "True"}[pods], time.Now().UTC().Format(time.RFC3339))
	writers, ctx := errgroup.WithContext(ctx)
	writers.SetLimit(16)
	for i := range count {
		path := fmt.Sprintf("%s/app-%d/status", deploymentsPath(i%workloadNamespaces), i/workloadNamespaces)
		writers.Go(func() error {
			return b.Clientset.RESTClient().Patch(types.MergePatchType).AbsPath(path).Body(status).Do(ctx).Error()
		})
	}
	return writers.Wait()
}

// awaitStored waits until the HealthHistories hold so many of the workloads in a phase.
func (b *bench) awaitStored(ctx context.Context, phase v1alpha1.Phase, want int) error {
	return harness.Await(ctx, func() error {
		cluster.Sleep(ctx, time.Second)
		var histories v1alpha1.HealthHistoryList
		if err := b.API.List(ctx, &histories); err != nil {
			return err
		}
		stored := 0
		for _, history := range histories.Items {
			for _, past := range history.Objects {
				if strings.HasPrefix(history.Namespace, "shop-") && past.Phase == phase {
					stored++
				}
			}
		}
		if stored != want {
			return fmt.Errorf("%d of %d Deployments are stored as %s", stored, want, phase)
		}
		return nil
	})
}
