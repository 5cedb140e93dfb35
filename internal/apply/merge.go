package apply

import (
	"slices"
	"strings"
)

// merger lays a manifest over a live object. A live field that the manifest lacks stays, unless
// the last apply wrote it and the server would not put it back.
type merger struct {
	// builtIn kinds have their lists merged by kubectl. Those of other kinds are replaced.
	builtIn bool
	// strict drops a field that the last apply may have written, unless it is a known default.
	strict bool
	// guessed records that such a field was kept.
	guessed bool
}

func (m *merger) object(live, wanted fields, applied record) fields {
	merged := m.fields("", live, wanted, applied)
	delete(merged, "status")
	if status, has := live["status"]; has {
		merged["status"] = status
	}
	return merged
}

func (m *merger) fields(parent string, live, wanted fields, applied record) fields {
	merged := make(fields, len(live))
	for name, value := range live {
		switch want, given := wanted[name]; {
		case parent == "" && name == "status":
		case parent == "" && name == "metadata":
			liveMetadata, _ := value.(fields)
			wantedMetadata, _ := want.(fields)
			merged[name] = mergeMetadata(liveMetadata, wantedMetadata, applied.child(name))
		case !given:
			if m.keeps(parent, name, value, applied.child(name)) {
				merged[name] = value
			}
		case (want == nil || want == "") && isDefault(parent, name, value), sameQuantity(parent, value, want):
			merged[name] = value
		case want != nil:
			merged[name] = m.value(name, value, want, applied.child(name))
		}
	}
	for name, want := range wanted {
		if _, exists := live[name]; !exists && want != nil {
			merged[name] = want
		}
	}
	return merged
}

func (m *merger) keeps(parent, name string, value any, applied record) bool {
	switch {
	case !applied.written() || isDefault(parent, name, value):
		return true
	case applied.exact || m.strict:
		return false
	}
	m.guessed = true
	return true
}

func (m *merger) value(name string, live, wanted any, applied record) any {
	switch wanted := wanted.(type) {
	case fields:
		if live, isObject := live.(fields); isObject {
			return m.fields(name, live, wanted, applied)
		}
	case []any:
		if live, isList := live.([]any); isList {
			return m.list(name, live, wanted, applied)
		}
	}
	return wanted
}

func (m *merger) list(name string, live, wanted []any, applied record) []any {
	records := applied.items(live)
	merged, taken := slices.Clone(wanted), make([]bool, len(live))
	for i, at := range pair(wanted, live) {
		if at >= 0 {
			merged[i], taken[at] = m.value(name, live[at], wanted[i], records[at]), true
		}
	}
	all := make([]any, 0, len(merged))
	for at, item := range live {
		// An item that somebody else added, such as a sidecar, is kept.
		if !taken[at] && !records[at].written() && (applied.keyed || m.builtIn && nameOf(item) != "") {
			before := min(at-len(all), len(merged))
			all, merged = append(append(all, merged[:before]...), item), merged[before:]
		}
	}
	return append(all, merged...)
}

// mergeMetadata keeps a label or an annotation unless the last apply certainly wrote it, because
// many tools add their own. A depends-on annotation goes if that apply may have written it.
func mergeMetadata(live, wanted fields, applied record) fields {
	merged := fields{}
	for name, value := range live {
		entries, isObject := value.(fields)
		if !isObject {
			merged[name] = value
			continue
		}
		kept := fields{}
		for key, entry := range entries {
			if author := applied.child(name).child(key); !author.written() || !author.exact && !strings.HasSuffix(key, "/depends-on") {
				kept[key] = entry
			}
		}
		merged[name] = kept
	}
	for name, value := range wanted {
		if entries, isObject := value.(fields); isObject {
			kept := child(merged, name)
			for key, entry := range entries {
				kept[key] = entry
				if entry == nil {
					delete(kept, key)
				}
			}
		} else if value != nil {
			merged[name] = value
		}
	}
	return merged
}
