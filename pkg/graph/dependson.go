package graph

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/rules"
)

const kptDependsOn = "config.kubernetes.io/depends-on"

func (g Graph) dependsOn(from object.Key, annotations object.StringMap, yield func(rules.Link) bool) {
	for name, list := range annotations.All {
		if name != v1alpha1.DependsOnAnnotation && name != kptDependsOn {
			continue
		}
		for entry := range dependsOnEntries(list) {
			entry = strings.TrimSpace(entry)
			if entry == "" {
				continue
			}
			link, fields := rules.Link{Via: ViaDependsOn}, strings.SplitN(entry, "/", 6)
			for i := range fields {
				fields[i] = strings.TrimSpace(fields[i])
			}
			if name == kptDependsOn {
				link.Target, link.Err = parseKpt(fields, from.Namespace)
			} else {
				link.Target, link.Err = g.parseDependency(fields, from.Namespace)
			}
			if link.Err != nil {
				link.Err = fmt.Errorf("%.200q in %s: %w", entry, name, link.Err)
			}
			if !yield(link) {
				return
			}
		}
	}
}

func dependsOnEntries(list string) iter.Seq[string] {
	return strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == '\n' })
}

func (g Graph) parseDependency(fields []string, namespace string) (object.Key, error) {
	if len(fields) < 2 || len(fields) > 3 || slices.Contains(fields, "") {
		return object.Key{}, errors.New("expected [namespace/]kind[.group]/name")
	}
	if len(fields) == 3 {
		namespace, fields = fields[0], fields[1:]
	}
	info := g.Kinds.Resolve(fields[0])
	if info == nil {
		return object.Key{}, fmt.Errorf("the cluster has no kind %.100q", fields[0])
	}
	return object.NewKey(info.GroupKind, namespace, fields[1]), nil
}

func parseKpt(fields []string, namespace string) (object.Key, error) {
	if len(fields) == 5 && fields[1] == "namespaces" && fields[2] != "" {
		namespace, fields = fields[2], []string{fields[0], fields[3], fields[4]}
	}
	if len(fields) != 3 || slices.Contains(fields[1:], "") {
		return object.Key{}, errors.New("expected group/kind/name or group/namespaces/namespace/kind/name")
	}
	return object.NewKey(schema.GroupKind{Group: fields[0], Kind: fields[1]}, namespace, fields[2]), nil
}
