package apply

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/healthgate/healthgate/pkg/workload"
)

const gatewayGroup = "gateway.networking.k8s.io"

// defaultsAreKnown says whether the tables below hold all that the server adds to a kind.
func defaultsAreKnown(kind schema.GroupKind) bool {
	return kind.Group == "apps" || kind.Group == gatewayGroup ||
		kind == schema.GroupKind{Group: "batch", Kind: "CronJob"} || kind == schema.GroupKind{Group: "networking.k8s.io", Kind: "Ingress"}
}

// defaults holds, by field name, the values that the server gives a field that is left out.
// Those of pod templates are in package workload.
var defaults = map[string][]string{
	// Workloads.
	"progressDeadlineSeconds": {"600"}, "revisionHistoryLimit": {"10"}, "maxSurge": {"25%", "0"}, "maxUnavailable": {"25%", "1"},
	"podManagementPolicy": {"OrderedReady"}, "partition": {"0"}, "whenDeleted": {"Retain"}, "whenScaled": {"Retain"}, "serviceName": {""},
	"concurrencyPolicy": {"Allow"}, "suspend": {"false"}, "successfulJobsHistoryLimit": {"3"}, "failedJobsHistoryLimit": {"1"},
	"phase": {"Pending"},
	// Gateway API, except in references to parents.
	"group": {"", gatewayGroup}, "weight": {"1"}, "value": {"/"}, "from": {"Same", "None"}, "mode": {"Terminate", "AllowValidOnly"},
	"statusCode": {"302"}, "denominator": {"100"}, "maxAge": {"5"}, "lifetimeType": {"Session"},
	// Workloads and Gateway API.
	"kind": {"Service", "Secret", "PersistentVolumeClaim"},
	"type": {"RollingUpdate", "PathPrefix", "Exact", "IPAddress", "Cookie"},
}

var (
	// filledIn names the fields to which the server, or a tool such as an autoscaler, may give any value.
	filledIn = []string{"replicas", "serviceAccount", "ingressClassName", "kubectl.kubernetes.io/restartedAt"}
	// emptyObjects names the objects that the server writes even with nothing in them.
	emptyObjects = []string{"metadata", "resources", "securityContext"}
)

// isDefault says whether the server could have written a field that the manifest left out.
func isDefault(parent, name string, value any) bool {
	switch value := value.(type) {
	case nil:
		return true
	case fields:
		for member, content := range value {
			if !isDefault(name, member, content) {
				return false
			}
		}
		return len(value) > 0 || slices.Contains(emptyObjects, name)
	case []any:
		return len(value) == 1 && isDefault(parent, name, value[0])
	}
	if parent == "parentRefs" || parent == "parentRef" {
		return name == "kind" && value == "Gateway" || name == "group" && value == gatewayGroup
	}
	return slices.Contains(filledIn, name) || slices.Contains(defaults[name], fmt.Sprint(value)) || workload.IsDefault(parent, name, value)
}
