package scenario

import (
	"fmt"
	"maps"
)

// Prerequisites returns the manifests, with statuses, of what exists besides the subject.
func (s Scenario) Prerequisites() (manifests []string) {
	for i := range targets {
		if health := s.Gateways[i]; health != Absent {
			manifests = append(manifests, s.gateway(fmt.Sprint("g", i), health))
		}
		if health := s.Databases[i]; health != Absent {
			manifests = append(manifests, s.database(fmt.Sprint("d", i), health))
		}
		if health := s.Services[i]; health != Absent {
			manifests = append(manifests, s.service(fmt.Sprint("s", i), health)...)
		}
	}
	return manifests
}

func (s Scenario) labelled(name, value string) Metadata {
	metadata := Metadata{Labels: map[string]string{name: value}, Annotations: maps.Clone(s.Extra.Annotations)}
	maps.Copy(metadata.Labels, s.Extra.Labels)
	return metadata
}

func (s Scenario) gateway(name string, health Health) string {
	status := map[Health][2]string{Well: {"True", "Accepted"}, Broken: {"False", "Invalid"}, Pending: {"Unknown", "Pending"}}[health]
	conditions := s.conditions(status[0], status[1], "Accepted", "Programmed")
	return s.object("gateway.networking.k8s.io/v1", "Gateway", name, s.Extra, `"spec":{"gatewayClassName":"example","listeners":[{"name":"http","port":80,"protocol":"HTTP"}]},`+
		`"status":{`+conditions+`,"listeners":[{"name":"http","attachedRoutes":0,"supportedKinds":[],`+conditions+`}]}`)
}

func (s Scenario) database(name string, health Health) string {
	status := map[Health]string{
		Well:    `"readyReplicas":1,"availableReplicas":1,` + s.conditions("True", "NewReplicaSetAvailable", "Available", "Progressing"),
		Broken:  s.conditions("False", "ProgressDeadlineExceeded", "Available", "Progressing"),
		Pending: s.conditions("True", "ReplicaSetUpdated", "Progressing"),
	}[health]
	return s.object("apps/v1", "Deployment", name, s.labelled("tier", "data"),
		`"spec":{`+pods(name, "image-0", "")+`},"status":{"observedGeneration":1,"replicas":1,"updatedReplicas":1,`+status+`}`)
}

func (s Scenario) service(name string, health Health) []string {
	service := s.object("v1", "Service", name, s.Extra, `"spec":{"clusterIP":"None","selector":{"app":"backend"}}`)
	if health == Pending {
		return []string{service}
	}
	metadata := s.labelled("kubernetes.io/service-name", name)
	metadata.Annotations = map[string]string{"endpoints.kubernetes.io/last-change-trigger-time": hourAgo}
	return []string{service, s.object("discovery.k8s.io/v1", "EndpointSlice", name, metadata,
		fmt.Sprintf(`"addressType":"IPv4","endpoints":[{"addresses":["192.0.2.1"],"conditions":{"ready":%t}}]`, health == Well))}
}

func pods(app, image, restartedAt string) string {
	metadata := Metadata{Labels: map[string]string{"app": app}}
	if restartedAt != "" {
		metadata.Annotations = map[string]string{"kubectl.kubernetes.io/restartedAt": restartedAt}
	}
	return fmt.Sprintf(`"selector":{"matchLabels":{"app":%q}},"template":{"metadata":%s,"spec":{"containers":[{"name":"main","image":%q}]}}`, app, encode(metadata), image)
}
