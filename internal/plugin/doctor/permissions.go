package doctor

import (
	"maps"
	"slices"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/healthgate/healthgate/api/v1alpha1"
	"github.com/healthgate/healthgate/pkg/wording"
)

// aggregationLabel adds a ClusterRole to the one that the chart binds.
const aggregationLabel = v1alpha1.Group + "/aggregate-to-reader"

// checkPermissions reports what the statuses of gates and rules say that the webhook lacks.
func (r *Report) checkPermissions(statuses []v1alpha1.Status, complete bool) {
	lacked := sets.New[string]()
	for _, status := range statuses {
		for _, resource := range status.UnreadableResources {
			// This keeps a wildcard out of the role, whatever a status says.
			if len(validation.IsDNS1123Subdomain(resource)) == 0 {
				lacked.Insert(resource)
			}
		}
	}
	if lacked.Len() > 0 {
		r.add("permissions", Failed, "%s", wording.LacksPermission(sets.List(lacked)))
		r.ClusterRole = readerRole(sets.List(lacked))
	} else if complete && len(statuses) > 0 {
		r.add("permissions", OK, "no gate or rule reports one that is lacking")
	}
}

func readerRole(resources []string) *rbacv1.ClusterRole {
	// The name follows from the content, so that applying a later role does not undo an earlier one.
	role := &rbacv1.ClusterRole{
		TypeMeta:   metav1.TypeMeta{APIVersion: rbacv1.SchemeGroupVersion.String(), Kind: "ClusterRole"},
		ObjectMeta: metav1.ObjectMeta{Name: "healthgate-read-" + resources[0], Labels: map[string]string{aggregationLabel: "true"}},
	}
	byGroup := map[string][]string{}
	for _, text := range resources {
		resource := schema.ParseGroupResource(text)
		byGroup[resource.Group] = append(byGroup[resource.Group], resource.Resource)
	}
	for _, group := range slices.Sorted(maps.Keys(byGroup)) {
		role.Rules = append(role.Rules, rbacv1.PolicyRule{APIGroups: []string{group}, Resources: byGroup[group], Verbs: []string{"get", "list", "watch"}})
	}
	return role
}
