package credentials

import (
	"bytes"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
)

const host = "healthgate.healthgate-system.svc"

func newSecret(t *testing.T, lifetime time.Duration) *corev1.Secret {
	t.Helper()
	data, err := issue(host, lifetime)
	if err != nil {
		t.Fatal(err)
	}
	return &corev1.Secret{Data: data}
}

func TestRenewalIsDue(t *testing.T) {
	secret := newSecret(t, time.Hour)
	if due(secret, host, 2*time.Hour) {
		t.Error("due with half of the lifetime left")
	}
	if !due(secret, host, 4*time.Hour) || !due(secret, "renamed.svc", time.Hour) || !due(&corev1.Secret{}, host, time.Hour) {
		t.Error("not due with a quarter left, for another host, or with no certificate")
	}
}

func TestANewCertificateIsServedOnlyOnceItIsTrusted(t *testing.T) {
	old, next, start := newSecret(t, time.Hour), newSecret(t, 2*time.Hour), time.Now()
	both := slices.Concat(old.Data[caKey], next.Data[caKey])
	var served servedCertificate
	for i, step := range []struct {
		offered *corev1.Secret
		bundle  []byte
		after   time.Duration
		want    *corev1.Secret
	}{
		{old, old.Data[caKey], 0, old},
		{&corev1.Secret{}, old.Data[caKey], 0, old},
		{next, old.Data[caKey], time.Minute, old},
		{next, both, 2 * time.Minute, old},
		{next, both, 2*time.Minute + trustDelay, next},
		{old, old.Data[caKey], 3 * time.Minute, old},
	} {
		_, _ = served.offer(step.offered, step.bundle, start.Add(step.after))
		if want, _ := keyPair(step.want); !served.current.Load().Leaf.Equal(want.Leaf) || !served.trusted.Load() {
			t.Fatalf("step %d serves the wrong certificate", i)
		}
	}
}

func TestAReplacedAuthorityIsTrustedForAWhile(t *testing.T) {
	old, next, start := newSecret(t, time.Hour), newSecret(t, time.Hour), time.Now()
	var manager Manager
	bundle := old.Data[caKey]
	for _, after := range []time.Duration{0, overlap / 2, overlap, 2 * overlap} {
		var err error
		bundle, err = manager.withRetired(next, bundle, start.Add(after))
		if err != nil || !bytes.Contains(bundle, next.Data[caKey]) || bytes.Contains(bundle, old.Data[caKey]) != (after < overlap) {
			t.Fatalf("after %v, the bundle is wrong: %v", after, err)
		}
	}
}

func TestOnlyTheTokenAndForAWhileItsPredecessorAreAccepted(t *testing.T) {
	manager := NewManager(Options{}, func() {})
	if manager.Accepts("") {
		t.Error("accepts no token before it has one")
	}
	for age, want := range map[time.Duration]bool{0: true, overlap: false} {
		manager.tokens.Store((&tokens{current: "old"}).next("new", time.Now().Add(-age)).next("", time.Now()))
		if !manager.Accepts("new") || manager.Accepts("old") != want || manager.Accepts("ne") {
			t.Errorf("wrong %v after a change", age)
		}
	}
}
