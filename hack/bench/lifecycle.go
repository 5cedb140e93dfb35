package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/healthgate/healthgate/test/harness"
)

// start times each webhook from its launch until it is ready and right.
func (b *bench) start(ctx context.Context) error {
	good, err := b.routeReviews(ctx, "prod", true, admissionv1.Create)
	bad, badErr := b.routeReviews(ctx, "prod", false, admissionv1.Create)
	if err := errors.Join(err, badErr, b.webhook.Stop()); err != nil {
		return err
	}
	timed := func(start func(context.Context) error, to *target) error {
		launched := time.Now()
		if err := start(ctx); err != nil {
			return err
		}
		err := harness.Await(ctx, func() error {
			_, badErr := awaitDecision(ctx, *to, bad[len(bad)-1], deny)
			_, goodErr := awaitDecision(ctx, *to, good[len(good)-1], allow)
			return errors.Join(badErr, goodErr)
		})
		fmt.Printf("%s is ready and right after %.1f s\n", to.name, time.Since(launched).Seconds())
		return err
	}
	if err := timed(b.startOurs, &b.ours); err != nil || *peerCommand == "" {
		return err
	}
	// Like healthgate's, the start that counts is not the first, which may have certificates to issue.
	if b.children["peer"] == nil {
		err = timed(b.startPeer, &b.peer)
		fmt.Println("And started again:")
	}
	b.kill("peer")
	err = errors.Join(err, timed(b.startPeer, &b.peer))
	awaitIdle(ctx, b.peer)
	return err
}

// awaitIdle keeps work that is left over from a start out of the cost of requests.
func awaitIdle(ctx context.Context, of target) {
	for before := -time.Hour; cpuTime(of.pid)-before > 100*time.Millisecond && ctx.Err() == nil; time.Sleep(time.Second) {
		before = cpuTime(of.pid)
	}
}

// awaitDecision asks again and again, after any change is made, and returns how long that took.
func awaitDecision(ctx context.Context, to target, review []byte, want string, changes ...func() error) (time.Duration, error) {
	conn, err := dial(ctx, to)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	for _, change := range changes {
		if err := change(); err != nil {
			return 0, err
		}
	}
	for began := time.Now(); time.Since(began) < 5*time.Second; time.Sleep(100 * time.Microsecond) {
		if got, err := conn.decide(review); err != nil || got == want {
			return time.Since(began), err
		}
	}
	return 0, fmt.Errorf("%s does not %s: %s", to.name, want, &conn.exchange)
}

// freshness times a Gateway's failure from the end of the write until a route is denied.
func (b *bench) freshness(ctx context.Context) error {
	reviews, err := b.routeReviews(ctx, "prod", true, admissionv1.Create)
	if err != nil {
		return err
	}
	set := func(accepted bool) func() error {
		return func() error {
			patch := strings.NewReader(gatewayJSON(template("gateway"), "edge-1", accepted))
			return b.Clientset.RESTClient().Patch(types.MergePatchType).AbsPath(gatewaysPath, "edge-1").Body(patch).Do(ctx).Error()
		}
	}
	for _, to := range b.deciders() {
		var delays []time.Duration
		for range 100 {
			delay, err := awaitDecision(ctx, to, reviews[0], deny, set(false))
			_, repairErr := awaitDecision(ctx, to, reviews[0], allow, set(true))
			if delays = append(delays, delay); err != nil || repairErr != nil {
				return errors.Join(err, repairErr)
			}
		}
		fmt.Printf("%s denies %.1f ms after a failure at the median, %.1f ms at p99\n", to.name, quantile(delays, 0.5).Seconds()*1000, quantile(delays, 0.99).Seconds()*1000)
	}
	return nil
}

func (b *bench) memory(context.Context) error {
	for _, of := range append(b.deciders(), b.empty) {
		peak, err := harness.PeakMemory(of.pid)
		if err != nil {
			return err
		}
		fmt.Printf("%s has peaked at %d MiB\n", of.name, peak>>20)
	}
	return nil
}

func (b *bench) scale(ctx context.Context) error {
	fmt.Printf("With %d Gateways:\n", *objects)
	if err := b.addGateways(ctx, *gateways, *objects); err != nil {
		return err
	}
	*gateways = *objects
	if err := b.memory(ctx); err != nil {
		return err
	}
	fmt.Println("After a restart:")
	return errors.Join(b.start(ctx), b.compareAllowed(ctx, "HTTPRoute, create, allowed"), b.memory(ctx))
}
