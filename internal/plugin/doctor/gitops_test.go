package doctor

import (
	"fmt"
	"strings"
	"testing"

	authenticationv1 "k8s.io/api/authentication/v1"

	"github.com/healthgate/healthgate/internal/plugin/view"
	"github.com/healthgate/healthgate/pkg/object"
)

func TestGitOps(t *testing.T) {
	const gate = `{"apiVersion":"healthgate.dev/v1alpha1","kind":"ClusterHealthGate","metadata":{"name":"needs-db"},"spec":{
		"match":{"kinds":[{"group":"apps","kind":"Deployment"}],"objectSelector":{"matchLabels":{"app":"api"}}},
		"requires":[{"group":"apps","kind":"Deployment","name":"db"}]}}`
	const flux = `{"apiVersion":"kustomize.toolkit.fluxcd.io/v1","kind":"Kustomization","metadata":{"name":"shop","namespace":"flux"}}`
	deployment := func(name, kustomization string) string {
		return fmt.Sprintf(`{"apiVersion":"apps/v1","kind":"Deployment","metadata":{"name":%[1]q,"namespace":"shop","labels":{"app":%[1]q,
			"kustomize.toolkit.fluxcd.io/name":%[2]q,"kustomize.toolkit.fluxcd.io/namespace":"flux"}}}`, name, kustomization)
	}
	application := func(resource, policy string) string {
		return fmt.Sprintf(`{"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"name":"shop","namespace":"argocd"},
			"spec":{"syncPolicy":%s},"status":{"resources":[{"group":"apps","kind":"Deployment","namespace":"shop","name":%q}]}}`, policy, resource)
	}
	for name, c := range map[string]struct {
		tool, dbIn string
		want       []string
	}{
		"Argo CD's defaults": {application("api", `{"automated":{"prune":true}}`), "db", []string{"PruneLast=true", "limit: -1 and refresh: true"}},
		"endless retries":    {application("api", `{"automated":{},"retry":{"limit":-1}}`), "db", []string{"set refresh: true"}},
		"the recipe":         {application("api", `{"automated":{"prune":true},"syncOptions":["PruneLast=true"],"retry":{"limit":-1,"refresh":true}}`), "db", nil},
		"manual syncs":       {application("api", `{}`), "db", nil},
		"nothing gated":      {application("db", `{"automated":{"prune":true}}`), "db", nil},
		"one Kustomization":  {flux, "shop", []string{"Kustomization flux/shop applies both Deployment shop/api and its prerequisite Deployment shop/db"}},
		"two Kustomizations": {flux, "db", nil},
	} {
		t.Run(name, func(t *testing.T) {
			var state []*object.Object
			for _, text := range []string{gate, c.tool, deployment("api", "shop"), deployment("db", c.dbIn)} {
				obj, err := object.Parse(text)
				if err != nil {
					t.Fatal(err)
				}
				state = append(state, obj)
			}
			v, err := view.Files(state, nil, "default", authenticationv1.UserInfo{})
			if err != nil {
				t.Fatal(err)
			}
			r := &Report{}
			r.checkGitOps(t.Context(), v)
			if len(r.Results) != len(c.want) {
				t.Fatalf("got %v, want %q", r.Results, c.want)
			}
			for i, words := range c.want {
				if !strings.Contains(r.Results[i].Message, words) {
					t.Errorf("%q does not say %q", r.Results[i].Message, words)
				}
			}
		})
	}
}
