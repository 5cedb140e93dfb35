package controller

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/time/rate"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/healthgate/healthgate/internal/cluster"
	"github.com/healthgate/healthgate/internal/index"
	"github.com/healthgate/healthgate/internal/memory"
	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
)

const (
	size          = "size: {type: string}"
	sizeAndColour = size + ", colour: {type: string}"
)

func parse(t *testing.T, text string) *object.Object {
	t.Helper()
	objects, err := manifest.Parse(text)
	must(t, err)
	return objects[0]
}

func storedCRD(t *testing.T, name string) *object.Object {
	t.Helper()
	crd, err := admin.Get(t.Context(), cluster.CRDs, "", name)
	must(t, err)
	return crd
}

func specSchema(crd *object.Object) string {
	return crd.Member("spec").Get("versions.0.schema.openAPIV3Schema.properties.spec.properties").Raw
}

// forceApply writes a CRD as the first release of healthgate does, if the manager is fieldManager.
func forceApply(t *testing.T, manager string, crd *object.Object) {
	t.Helper()
	must(t, admin.Request(http.MethodPatch, cluster.CRDs, "").Name(crd.Name).SetHeader("Content-Type", string(types.ApplyYAMLPatchType)).
		Param("fieldManager", manager).Param("force", "true").Body([]byte(crd.JSON)).Do(t.Context()).Error())
}

// newInstaller returns an installer that has no watch, and is not running.
func newInstaller(version string) *CRDInstaller {
	return &CRDInstaller{Client: admin, Index: index.New(admin, memory.New("", nil), nil), Version: version, checked: map[string]string{}, writes: rate.NewLimiter(rate.Inf, 0)}
}

func TestWhichCRDWins(t *testing.T) {
	list := func(properties string) string {
		return "parts: {type: array, items: {type: object, additionalProperties: {type: object, properties: {" + properties + "}}}}"
	}
	enum := func(values string) string { return "size: {type: string, enum: [" + values + "]}" }
	limit := func(length string) string { return "size: {type: string, maxLength: " + length + "}" }
	for name, test := range map[string]struct{ first, firstVersion, second, secondVersion, want string }{
		"more fields":              {size, "v1.0.0", sizeAndColour, "v1.0.0", sizeAndColour},
		"fewer fields":             {sizeAndColour, "(devel)", size, "v9.0.0", sizeAndColour},
		"more nested fields":       {list(size), "v2.0.0", list(sizeAndColour), "v1.0.0", list(sizeAndColour)},
		"fewer nested fields":      {list(sizeAndColour), "v1.0.0", list(size), "v1.0.0", list(sizeAndColour)},
		"more enum values":         {enum("S"), "v2.0.0", enum("S, L"), "v1.0.0", enum("S, L")},
		"fewer enum values":        {enum("S, L"), "v1.0.0", enum("S"), "v1.0.0", enum("S, L")},
		"different fields":         {size, "v1.0.0", "colour: {type: string}", "v2.0.0", sizeAndColour},
		"same fields, later":       {limit("1"), "v1.9.0", limit("2"), "v1.10.0", limit("2")},
		"same fields, earlier":     {limit("2"), "v1.10.0", limit("1"), "v1.9.0", limit("2")},
		"same fields, no version":  {limit("2"), "v1.0.0", limit("1"), "(devel)", limit("2")},
		"same fields, no versions": {limit("1"), "(devel)", limit("2"), "(devel)", limit("2")},
	} {
		t.Run(name, func(t *testing.T) {
			group := strings.NewReplacer(" ", "-", ",", "").Replace(name) + ".example.com"
			must(t, newInstaller(test.firstVersion).ensure(t.Context(), parse(t, gadgetCRD(group, test.first))))
			must(t, newInstaller(test.secondVersion).ensure(t.Context(), parse(t, gadgetCRD(group, test.second))))
			got, want := specSchema(storedCRD(t, "gadgets."+group)), specSchema(parse(t, gadgetCRD(group, test.want)))
			if !(object.Comparison{}).Equal(got, want) {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestAnAPIVersionIsNeverRemoved(t *testing.T) {
	older := gadgetCRD("versions.example.com", size)
	must(t, server.Apply(t.Context(), older+"  - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}"))
	must(t, newInstaller("v1.0.0").ensure(t.Context(), parse(t, older)))
	if got := storedCRD(t, "gadgets.versions.example.com").Member("spec").Get("versions.#").Int(); got != 2 {
		t.Errorf("%d versions are left", got)
	}
}

func TestACRDThatChangesAfterItWasReadIsNotOverwritten(t *testing.T) {
	installer, own := newInstaller("v1.0.0"), parse(t, gadgetCRD("race.example.com", size))
	for _, theirs := range []string{size, sizeAndColour} {
		wanted, err := installer.wanted(own, storedCRD(t, own.Name))
		must(t, err)
		forceApply(t, fieldManager, parse(t, gadgetCRD("race.example.com", theirs)))
		if _, err := installer.apply(t.Context(), wanted); !apierrors.IsConflict(err) {
			t.Errorf("got %v, want a conflict", err)
		}
	}
}

func TestADeletedCRDIsCreatedOnlyByANewReplica(t *testing.T) {
	installer, own := newInstaller("v1.0.0"), parse(t, gadgetCRD("deleted.example.com", size))
	must(t, installer.ensure(t.Context(), own))
	must(t, server.Delete(t.Context(), own.JSON))
	await(t, func() error {
		must(t, installer.ensure(t.Context(), own))
		if storedCRD(t, own.Name) != nil {
			return fmt.Errorf("%s exists", own.Name)
		}
		return nil
	})
	must(t, newInstaller("v1.0.0").ensure(t.Context(), own))
	if storedCRD(t, own.Name) == nil {
		t.Error("a new replica did not create it")
	}
}

func TestTheNewestReplicaRestoresItsCRDs(t *testing.T) {
	const group = "restored.example.com"
	older, newer := parse(t, gadgetCRD(group, size)), parse(t, gadgetCRD(group, sizeAndColour))
	must(t, server.Apply(t.Context(), newer.JSON))
	must(t, server.Apply(t.Context(), `{"apiVersion": "`+group+`/v1", "kind": "Gadget", "metadata": {"name": "one"}, "spec": {"colour": "red"}}`))
	for version, crd := range map[string]*object.Object{"v1.0.0": older, "v2.0.0": newer} {
		wake := cluster.NewSignal()
		installer := &CRDInstaller{Client: admin, CRDs: []*object.Object{crd}, Index: watchCRDs(t, wake.Raise), Wake: wake, Version: version}
		background(t, func(ctx context.Context) { installer.Run(ctx, func() {}) })
	}
	for _, manager := range []string{fieldManager, "argocd-controller", fieldManager} {
		forceApply(t, manager, older)
		await(t, func() error {
			if got := specSchema(storedCRD(t, newer.Name)); !strings.Contains(got, "colour") {
				return fmt.Errorf("after %s, the schema is %s", manager, got)
			}
			return nil
		})
	}
	await(t, func() error {
		if got := server.Kubectl(t.Context(), "", "get", "gadgets."+group, "one", "-o=jsonpath={.spec.colour}"); got.Stdout != "red" {
			return fmt.Errorf("the stored field is %+v", got)
		}
		return nil
	})
}

// A write that changed something each time would wake every replica without end.
func TestApplyingTheChartsCRDsAgainChangesNothing(t *testing.T) {
	crds, err := EmbeddedCRDs()
	must(t, err)
	if len(crds) < len(cluster.OwnKinds) {
		t.Fatalf("%d CRDs are embedded", len(crds))
	}
	for _, crd := range crds {
		must(t, server.Apply(t.Context(), crd.JSON))
		must(t, newInstaller("v1.0.0").ensure(t.Context(), crd))
		before := storedCRD(t, crd.Name)
		must(t, newInstaller("v1.0.0").ensure(t.Context(), crd))
		if after := storedCRD(t, crd.Name); after.ResourceVersion != before.ResourceVersion || after.Annotations.Get(appliedByAnnotation) != "v1.0.0" {
			t.Errorf("%s was written again, or never", crd.Name)
		}
	}
}
