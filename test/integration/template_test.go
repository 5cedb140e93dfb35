package integration

import (
	"testing"

	"github.com/healthgate/healthgate/pkg/manifest"
	"github.com/healthgate/healthgate/pkg/object"
	"github.com/healthgate/healthgate/pkg/workload"
	"github.com/healthgate/healthgate/test/harness"
)

func TestTheServersDefaultsLeaveAPodTemplateTheSame(t *testing.T) {
	text := custom("v1", "PodTemplate", newNamespace(t, nil), "all-defaults", `template:
  spec:
    serviceAccountName: web
    hostNetwork: false
    initContainers:
    - {name: untagged, image: "registry.example.com:5000/web"}
    - {name: pinned, image: "web@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
    containers:
    - name: web
      image: web:1
      ports: [{containerPort: 80}]
      resources: {limits: {cpu: 1, memory: 1024Mi}, requests: {cpu: 0.0001}}
      livenessProbe: {httpGet: {port: 80}}
      readinessProbe: {grpc: {port: 80}}
      lifecycle: {preStop: {httpGet: {port: 80}}}
      env:
      - {name: A, value: ""}
      - {name: B, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
      - {name: C, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
    volumes:
    - {name: a}
    - {name: b, secret: {secretName: b}}
    - {name: c, configMap: {name: c}}
    - {name: d, downwardAPI: {items: [{path: d, fieldRef: {fieldPath: metadata.name}}]}}
    - {name: e, projected: {sources: [{serviceAccountToken: {path: e}}]}}
    - {name: f, hostPath: {path: /f}}
    - {name: g, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}}}}
    - {name: h, iscsi: {targetPortal: "192.0.2.1:3260", iqn: "iqn.2001-04.com.example:h", lun: 0}}
    - {name: i, rbd: {monitors: ["192.0.2.1:6789"], image: i}}
    - {name: j, azureDisk: {diskName: j, diskURI: "https://example.com/j"}}
    - {name: k, scaleIO: {gateway: "https://example.com", system: k, volumeName: k, secretRef: {name: k}}}`)
	written, err := manifest.Parse(text)
	must(t, err)
	created, err := harness.Decode(text)
	must(t, err)
	must(t, cluster.API.Create(t.Context(), created[0]))
	stored, err := object.From(created[0].Object)
	must(t, err)

	before, after := written[0].Member("template").Raw, stored.Member("template").Raw
	if len(after) <= len(before) || workload.Normalize(before) != workload.Normalize(after) {
		t.Errorf("the server made %s, which is\n%s and not\n%s", after, workload.Normalize(after), workload.Normalize(before))
	}
}
