package cluster

import (
	"errors"
	"testing"

	"github.com/healthgate/healthgate/pkg/object"
)

func TestAMirrorShowsOnlyWholeLists(t *testing.T) {
	changes := 0
	mirror := NewMirror(func() { changes++ })
	named := func(name string) *object.Object { return &object.Object{Key: object.Key{Name: name}} }
	expect := func(want string, wantLoaded bool, wantChanges int) {
		t.Helper()
		objects, loaded := mirror.Objects()
		names := ""
		for _, obj := range objects {
			names += obj.Name
		}
		if names != want || loaded != wantLoaded || changes != wantChanges {
			t.Errorf("got %q, loaded: %t, %d changes; want %q, %t, %d", names, loaded, changes, want, wantLoaded, wantChanges)
		}
	}
	mirror.Reset()
	mirror.Put(named("b"))
	expect("", false, 0)
	mirror.SetSynced(nil)
	mirror.Put(named("a"))
	mirror.SetSynced(nil)
	expect("ab", true, 2)

	mirror.SetSynced(errors.New("the watch broke"))
	mirror.Reset()
	mirror.Put(named("c"))
	mirror.SetSynced(errors.New("the list broke"))
	expect("ab", true, 2)

	mirror.Reset()
	mirror.Put(named("d"))
	mirror.SetSynced(nil)
	expect("d", true, 3)
	mirror.Delete(named("d"))
	expect("", true, 4)
}
