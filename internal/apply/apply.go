// Package apply predicts what the API server makes of a manifest, without asking it. A dry run
// would need the right to write, and returns no object when a gate denies it.
package apply

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/healthgate/healthgate/pkg/checks"
	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

// fields is an untyped object, or a part of one.
type fields = map[string]any

// Change returns the change that the webhook would see. live is nil for a create.
func Change(rule *rules.Rule, live, manifest *object.Object, now time.Time) (change *checks.Change, err error) {
	change = &checks.Change{Now: now}
	if live == nil {
		change.Object, err = create(manifest, now)
	} else {
		change.Old, change.Object, err = update(rule, live, manifest, now)
	}
	return change, err
}

func create(manifest *object.Object, now time.Time) (*object.Object, error) {
	content, err := decodeManifest(manifest)
	if err != nil {
		return nil, err
	}
	metadata := child(content, "metadata")
	metadata["generation"], metadata["creationTimestamp"] = 1, now.UTC().Format(time.RFC3339)
	if manifest.GroupKind() == kinds.CRD {
		// No object of its kind reaches the webhook until the CRD is established.
		content["status"] = fields{"acceptedNames": child(content, "spec")["names"], "conditions": []fields{
			{"type": "NamesAccepted", "status": "True"}, {"type": "Established", "status": "True"},
		}}
	}
	return encode(manifest.Key, content)
}

func update(rule *rules.Rule, live, manifest *object.Object, now time.Time) (old, updated *object.Object, err error) {
	var before fields
	if err := json.Unmarshal([]byte(live.JSON), &before); err != nil {
		return nil, nil, err
	}
	wanted, err := decodeManifest(manifest)
	if err != nil {
		return nil, nil, err
	}
	applied := lastApply(live, wanted)
	merge := func(m *merger) (*object.Object, *object.Object, error) {
		return finish(rule, live, before, m.object(before, wanted, applied), now)
	}
	m := &merger{builtIn: isBuiltIn(manifest.GroupKind()), strict: defaultsAreKnown(manifest.GroupKind())}
	old, updated, err = merge(m)
	if err != nil || !m.guessed || !rule.HasReferences() {
		return old, updated, err
	}
	// A field that names a prerequisite is not a default. Keeping it could deny a change that removes it.
	m.strict = true
	strictOld, strict, err := merge(m)
	if err == nil && !slices.EqualFunc(slices.Collect(rule.Links(updated)), slices.Collect(rule.Links(strict)), sameTarget) {
		return strictOld, strict, nil
	}
	return old, updated, err
}

func sameTarget(a, b rules.Link) bool {
	return a.Target == b.Target && a.Part == b.Part && a.Port == b.Port
}

// finish does what the API server does between a patch and admission.
func finish(rule *rules.Rule, live *object.Object, before, after fields, now time.Time) (old, updated *object.Object, err error) {
	changed := !sameSpec(before, after)
	old = live
	if changed {
		if normalBefore, normalAfter := normalize(before), normalize(after); normalBefore != nil && normalAfter != nil {
			after, changed = normalAfter, !sameSpec(normalBefore, normalAfter)
			old, err = encode(live.Key, normalBefore)
			if err != nil {
				return nil, nil, err
			}
		}
	}
	if changed {
		child(after, "metadata")["generation"] = cmp.Or(live.Generation, 1) + 1
	}
	updated, err = encode(live.Key, after)
	if err != nil || !changed || rule.Unchanged(old, updated) {
		return old, updated, err
	}
	// The grace for a controller to observe a change of the spec starts at this entry's time.
	metadata := child(after, "metadata")
	managers, _ := metadata["managedFields"].([]any)
	metadata["managedFields"] = append(slices.Clip(managers), fields{"time": now.UTC().Format(time.RFC3339), "fieldsV1": fields{"f:spec": fields{}}})
	updated, err = encode(live.Key, after)
	return old, updated, err
}

// decodeManifest leaves out what only the API server and controllers write.
func decodeManifest(manifest *object.Object) (content fields, err error) {
	if err := json.Unmarshal([]byte(manifest.JSON), &content); err != nil {
		return nil, err
	}
	delete(content, "status")
	metadata := child(content, "metadata")
	for _, name := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"} {
		delete(metadata, name)
	}
	return content, nil
}

// encode gives the content the name and the namespace of its key.
func encode(key object.Key, content fields) (*object.Object, error) {
	metadata := child(content, "metadata")
	metadata["name"], metadata["namespace"] = key.Name, key.Namespace
	if key.Namespace == "" {
		delete(metadata, "namespace")
	}
	if key.GroupKind() == kinds.Namespace {
		child(metadata, "labels")[object.NamespaceNameLabel] = key.Name
	}
	return object.From(content)
}

// child returns a field's object, after replacing it with a copy that is safe to change.
func child(parent fields, name string) fields {
	own := fields{}
	if shared, isObject := parent[name].(fields); isObject {
		maps.Copy(own, shared)
	}
	parent[name] = own
	return own
}
