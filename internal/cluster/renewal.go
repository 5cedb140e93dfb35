package cluster

import (
	"context"
	"errors"
	"slices"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	authorizationclient "k8s.io/client-go/kubernetes/typed/authorization/v1"

	"github.com/healthgate/healthgate/pkg/kinds"
)

// A quiet watch and a stalled one look the same until the API server is due to end them. So a watch
// is short while it matters, and long while nothing reads it, to keep an idle cluster quiet.
const (
	idleWatchLength   = 4 * time.Minute
	activeWatchLength = 6 * time.Second
	// checkWatchLength is for a watch that has yet to show that it works.
	checkWatchLength = 2 * time.Second
	// watchGrace is how long past its end a watch may stay silent before it counts as stalled.
	watchGrace = 3 * time.Second
	// renewalPoll is above a second, since the Reflector lists again after a shorter watch.
	renewalPoll = 1200 * time.Millisecond
	// rulesPoll is how soon a change to the client's own roles is noticed.
	rulesPoll = 20 * time.Second
)

var (
	errStalled = errors.New("the watch has stalled")
	errRenewed = errors.New("the watch is being renewed")
)

// Cache is a Follower that answers requests.
type Cache interface {
	Follower
	// TakeUsed says whether it has been read since the last call.
	TakeUsed() bool
	// Reached says that it has been given every change up to a version.
	Reached(resourceVersion string)
}

func (l *listWatcher) takeUsed() bool {
	cache, isCache := l.store.follower.(Cache)
	return isCache && cache.TakeUsed()
}

// nextLength returns the length of the next watch.
func (l *listWatcher) nextLength() time.Duration {
	interrupted := l.interrupted.Swap(false)
	switch {
	case interrupted || l.stalled.Load():
		return checkWatchLength
	// Every replica watches Namespaces, so their watch finds a stall of all while nothing is read.
	case l.takeUsed() || l.of.Kind.GroupKind == kinds.Namespace:
		return activeWatchLength
	}
	return wait.Jitter(idleWatchLength, 0.5)
}

// renewOnDemand ends a long watch once its cache is read, or the client wants all watches checked.
func (l *listWatcher) renewOnDemand(stream *eventStream, renewals int64) {
	ticker := time.NewTicker(renewalPoll)
	defer ticker.Stop()
	for {
		select {
		case <-stream.done:
			return
		case <-ticker.C:
		}
		if l.takeUsed() || l.client.renewals.Load() != renewals {
			l.interrupted.Store(true)
			stream.cancel(errRenewed)
		}
	}
}

// failed reports a broken watch. One that stalls has all others checked, as they share its connection.
func (l *listWatcher) failed(err error) {
	if errors.Is(err, errStalled) && !l.stalled.Load() {
		l.stalled.Store(true)
		l.client.renewals.Add(1)
	}
	l.store.setSynced(err)
}

// ended takes a watch that the API server ended in good order as proof that a stall is over.
func (l *listWatcher) ended() {
	if l.stalled.Load() {
		l.stalled.Store(false)
		l.store.setSynced(nil)
	}
}

// FollowPermissions renews every watch when the client's roles change, in the cluster or in one
// namespace, until ctx ends. A watch is authorised only when it starts.
func (c *Client) FollowPermissions(ctx context.Context, reviews authorizationclient.SelfSubjectRulesReviewInterface, namespace string) {
	question := &authorizationv1.SelfSubjectRulesReview{Spec: authorizationv1.SelfSubjectRulesReviewSpec{Namespace: namespace}}
	var known []string
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, rulesPoll)
		defer cancel()
		review, err := reviews.Create(ctx, question, metav1.CreateOptions{})
		if err != nil {
			return // The next round asks again, and watches report an outage themselves.
		}
		var rules []string
		for _, rule := range review.Status.ResourceRules {
			rules = append(rules, rule.String())
		}
		slices.Sort(rules)
		if !slices.Equal(rules, known) {
			known = rules
			c.renewals.Add(1)
			c.roleChanges.Add(1)
		}
	}, rulesPoll)
}

// RoleChanges counts the changes that FollowPermissions has seen.
func (c *Client) RoleChanges() int64 { return c.roleChanges.Load() }
