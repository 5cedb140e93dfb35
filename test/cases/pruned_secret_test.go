package cases_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/decision"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/test/cases"
)

// A case names no requester, and this exception rests on one.
func TestArgoCDSwapsASecret(t *testing.T) {
	const argo = "system:serviceaccount:argocd:argocd-application-controller"
	parse := func(format string, args ...any) *object.Object {
		obj, err := object.Parse(fmt.Sprintf(format, args...))
		if err != nil {
			t.Fatal(err)
		}
		return obj
	}
	api := func(secret string) *object.Object {
		return parse(`{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":"api","namespace":"shop","labels":{"app":"api"},
			"annotations":{"argocd.argoproj.io/tracking-id":"shop:apps/Deployment:shop/api"}},
			"spec":{"template":{"spec":{"volumes":[{"name":"key","secret":{"secretName":%q}}]}}}}`, secret)
	}
	now := time.Now()
	all, err := cases.Load("releases.yaml", now)
	if err != nil {
		t.Fatal(err)
	}
	gate, db := all[0].State[0], all[0].State[1]
	for name, c := range map[string]struct {
		user, application, sync, own string
		want                         v1alpha1.Action
	}{
		"its own":                {argo, "shop", `{"prune":true}`, "key-a", v1alpha1.Warn},
		"only the new is listed": {argo, "shop", `{"prune":true}`, "key-b", v1alpha1.Warn},
		"no such Application":    {argo, "other", `{}`, "other", v1alpha1.Warn},
		"not its own":            {argo, "shop", `{"prune":true}`, "other", v1alpha1.Deny},
		"PruneLast":              {argo, "shop", `{"prune":true,"syncOptions":["PruneLast=true"]}`, "key-a", v1alpha1.Deny},
		"no pruning":             {argo, "shop", `{}`, "key-a", v1alpha1.Deny},
		"another requester":      {"developer", "shop", `{"prune":true}`, "key-a", v1alpha1.Deny},
	} {
		app := parse(`{"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"name":%q,"namespace":"argocd"},
			"operation":{"sync":%s},"status":{"resources":[{"kind":"Secret","namespace":"shop","name":%q}]}}`, c.application, c.sync, c.own)
		change := &checks.Change{Old: api("key-a"), Object: api("key-b"), User: checks.User{Name: c.user}, Now: now}
		v := load(t, cases.Case{State: []cases.Object{gate, db, {Object: app}}}, change.Object, now)
		if got := decision.Decide(t.Context(), v.Engine, change, decision.Cluster{Cached: v.Cluster}).Action(); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
