package workload

import (
	"fmt"
	"path"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

var containerDefaults = fields{
	"terminationMessagePath": corev1.TerminationMessagePathDefault, "terminationMessagePolicy": "File", "securityContext": fields{},
}

// defaults holds the fixed values that the API server gives to the fields of a pod template that
// are left out. The functions that set them are in no library.
var defaults = map[reflect.Type]fields{
	reflect.TypeFor[corev1.PodSpec](): {
		"dnsPolicy": "ClusterFirst", "restartPolicy": "Always", "schedulerName": corev1.DefaultSchedulerName,
		"terminationGracePeriodSeconds": corev1.DefaultTerminationGracePeriodSeconds, "securityContext": fields{},
	},
	reflect.TypeFor[corev1.Container]():                     containerDefaults,
	reflect.TypeFor[corev1.ContainerPort]():                 {"protocol": "TCP"},
	reflect.TypeFor[corev1.Probe]():                         {"failureThreshold": 3, "successThreshold": 1, "periodSeconds": 10, "timeoutSeconds": 1},
	reflect.TypeFor[corev1.HTTPGetAction]():                 {"path": "/", "scheme": "HTTP"},
	reflect.TypeFor[corev1.GRPCAction]():                    {"service": ""},
	reflect.TypeFor[corev1.ObjectFieldSelector]():           {"apiVersion": "v1"},
	reflect.TypeFor[corev1.ResourceFieldSelector]():         {"divisor": "0"},
	reflect.TypeFor[corev1.FileKeySelector]():               {"optional": false},
	reflect.TypeFor[corev1.Volume]():                        {"emptyDir": fields{}},
	reflect.TypeFor[corev1.SecretVolumeSource]():            {"defaultMode": corev1.SecretVolumeSourceDefaultMode},
	reflect.TypeFor[corev1.ConfigMapVolumeSource]():         {"defaultMode": corev1.ConfigMapVolumeSourceDefaultMode},
	reflect.TypeFor[corev1.DownwardAPIVolumeSource]():       {"defaultMode": corev1.DownwardAPIVolumeSourceDefaultMode},
	reflect.TypeFor[corev1.ProjectedVolumeSource]():         {"defaultMode": corev1.ProjectedVolumeSourceDefaultMode},
	reflect.TypeFor[corev1.ServiceAccountTokenProjection](): {"expirationSeconds": 3600},
	reflect.TypeFor[corev1.PodCertificateProjection]():      {"maxExpirationSeconds": 86400},
	reflect.TypeFor[corev1.HostPathVolumeSource]():          {"type": ""},
	reflect.TypeFor[corev1.PersistentVolumeClaimSpec]():     {"volumeMode": "Filesystem"},
	reflect.TypeFor[corev1.ISCSIVolumeSource]():             {"iscsiInterface": "default"},
	reflect.TypeFor[corev1.RBDVolumeSource]():               {"pool": "rbd", "user": "admin", "keyring": "/etc/ceph/keyring"},
	reflect.TypeFor[corev1.AzureDiskVolumeSource]():         {"cachingMode": "ReadWrite", "kind": "Shared", "fsType": "ext4", "readOnly": false},
	reflect.TypeFor[corev1.ScaleIOVolumeSource]():           {"storageMode": "ThinProvisioned", "fsType": "xfs"},
}

// IsDefault says whether the API server could have given a value to a field of a pod template.
// parent is the name of the field that holds it.
func IsDefault(parent, name string, value any) bool {
	if name == "imagePullPolicy" || name == "pullPolicy" {
		return value == "Always" || value == "IfNotPresent"
	}
	for goType, values := range defaults {
		// Volume drivers have fields with common names, such as "user" and "fsType".
		driver, isVolume := strings.CutSuffix(goType.Name(), "VolumeSource")
		if (!isVolume || strings.EqualFold(driver, parent)) && hasValue(values, name, value) {
			return true
		}
	}
	return false
}

func hasValue(members fields, name string, value any) bool {
	member, found := members[name]
	return found && fmt.Sprint(member) == fmt.Sprint(value)
}

// dropDefaults removes the fields that the API server would put back as they are.
func dropDefaults(members fields, goType reflect.Type) {
	for name, value := range defaults[goType] {
		if hasValue(members, name, value) {
			delete(members, name)
		}
	}
	switch goType {
	case reflect.TypeFor[corev1.Container]():
		dropDefaultPullPolicy(members, "image", "imagePullPolicy")
	case reflect.TypeFor[corev1.ImageVolumeSource]():
		dropDefaultPullPolicy(members, "reference", "pullPolicy")
	case reflect.TypeFor[corev1.PodSpec]():
		// serviceAccount is a deprecated alias, which the API server keeps equal to serviceAccountName.
		if alias := members["serviceAccount"]; alias != nil && members["serviceAccountName"] == nil {
			members["serviceAccountName"] = alias
		}
		delete(members, "serviceAccount")
	}
}

func dropDefaultPullPolicy(members fields, imageField, policyField string) {
	image, _ := members[imageField].(string)
	name, _, hasDigest := strings.Cut(image, "@")
	_, tag, _ := strings.Cut(path.Base(name), ":")
	policy := corev1.PullIfNotPresent
	if tag == "latest" || tag == "" && !hasDigest && image != "" {
		policy = corev1.PullAlways
	}
	if hasValue(members, policyField, policy) {
		delete(members, policyField)
	}
}
