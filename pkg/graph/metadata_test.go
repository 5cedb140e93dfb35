package graph_test

import (
	"testing"

	"github.com/healthgate/healthgate/pkg/graph"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

func TestMetadataRecordNotesDeletion(t *testing.T) {
	for metadata, want := range map[string]bool{`"name":"a"`: false, `"name":"a","deletionTimestamp":"2026-01-01T00:00:00Z"`: true} {
		obj, err := object.Parse(`{"apiVersion":"v1","kind":"ConfigMap","metadata":{` + metadata + `}}`)
		if err != nil {
			t.Fatal(err)
		}
		if got := graph.NewMetadataRecord(&rules.Rule{}, obj).Deleting; got != want {
			t.Errorf("%s: Deleting is %t, want %t", metadata, got, want)
		}
	}
}
