package state

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/healthgate/healthgate/pkg/kinds"
	"github.com/healthgate/healthgate/pkg/object"
)

// wellKnown stands in for discovery, in its order: per group, each kind with its short names.
// A "!" marks a cluster-scoped kind.
var wellKnown = [][2]string{
	{"", "ConfigMap/cm Endpoints/ep !Namespace/ns !Node/no !PersistentVolume/pv PersistentVolumeClaim/pvc Pod/po Secret Service/svc ServiceAccount/sa"},
	{"apiregistration.k8s.io", "!APIService"},
	{"apps", "ControllerRevision DaemonSet/ds Deployment/deploy ReplicaSet/rs StatefulSet/sts"},
	{"autoscaling", "HorizontalPodAutoscaler/hpa"},
	{"batch", "CronJob/cj Job"},
	{"networking.k8s.io", "Ingress/ing !IngressClass NetworkPolicy/netpol"},
	{"policy", "PodDisruptionBudget/pdb"},
	{"rbac.authorization.k8s.io", "!ClusterRole !ClusterRoleBinding Role RoleBinding"},
	{"storage.k8s.io", "!CSIDriver !StorageClass/sc"},
	{"admissionregistration.k8s.io", "!MutatingWebhookConfiguration !ValidatingAdmissionPolicy !ValidatingAdmissionPolicyBinding !ValidatingWebhookConfiguration"},
	{"apiextensions.k8s.io", "!CustomResourceDefinition/crd/crds"},
	{"scheduling.k8s.io", "!PriorityClass/pc"},
	{"node.k8s.io", "!RuntimeClass"},
	{"discovery.k8s.io", "EndpointSlice"},
	{"argoproj.io", "Application/app/apps Rollout/ro"},
	{"bitnami.com", "SealedSecret"},
	{"cert-manager.io", "Certificate/cert/certs !ClusterIssuer/ciss Issuer/iss"},
	{"cluster.x-k8s.io", "Cluster/cl MachineDeployment/md MachinePool/mp"},
	{"core.spinkube.dev", "SpinApp SpinAppExecutor"},
	{"external-secrets.io", "!ClusterSecretStore/css ExternalSecret/es SecretStore/ss"},
	{"flagger.app", "Canary"},
	{"gateway.networking.k8s.io", "Gateway/gtw !GatewayClass/gc GRPCRoute HTTPRoute ListenerSet/lset ReferenceGrant/refgrant TCPRoute TLSRoute UDPRoute"},
	{"healthgate.dev", "!ClusterHealthGate/chg HealthGate/hg !HealthRule/hrule !HealthSignal"},
	{"helm.toolkit.fluxcd.io", "HelmRelease/hr"},
	{"keda.sh", "ScaledObject/so"},
	{"kustomize.toolkit.fluxcd.io", "Kustomization/ks"},
	{"postgresql.cnpg.io", "Cluster"},
	{"serving.knative.dev", "Configuration/config/cfg DomainMapping/dm Revision/rev Route/rt Service/kservice/ksvc"},
	{"source.toolkit.fluxcd.io", "Bucket ExternalArtifact GitRepository/gitrepo HelmChart/hc HelmRepository/helmrepo OCIRepository/ocirepo"},
	{"acid.zalan.do", "postgresql/pg"},
	{"agent.k8s.elastic.co", "Agent"},
	{"apiextensions.crossplane.io", "!CompositeResourceDefinition/xrd/xrds !Composition/comp"},
	{"apm.k8s.elastic.co", "ApmServer/apm"},
	{"beat.k8s.elastic.co", "Beat"},
	{"elasticsearch.k8s.elastic.co", "Elasticsearch/es"},
	{"enterprisesearch.k8s.elastic.co", "EnterpriseSearch/ent"},
	{"kafka.strimzi.io", "Kafka/k KafkaConnect/kc KafkaRebalance/kr KafkaTopic/kt KafkaUser/ku"},
	{"karpenter.k8s.aws", "!EC2NodeClass/ec2nc/ec2ncs"},
	{"kibana.k8s.elastic.co", "Kibana/kb"},
	{"logstash.k8s.elastic.co", "Logstash/ls"},
	{"mongodb.com", "MongoDB/mdb"},
	{"mongodbcommunity.mongodb.com", "MongoDBCommunity/mdbc"},
	{"operators.coreos.com", "CatalogSource/catsrc Subscription/sub/subs"},
	{"pgv2.percona.com", "PerconaPGCluster/pg"},
	{"pkg.crossplane.io", "!Configuration !Function !Provider"},
	{"ps.percona.com", "PerconaServerMySQL/ps"},
	{"psmdb.percona.com", "PerconaServerMongoDB/psmdb"},
	{"pxc.percona.com", "PerconaXtraDBCluster/pxc/pxcs"},
	{"rabbitmq.com", "RabbitmqCluster/rmq"},
	{"eventing.knative.dev", "Broker Trigger"},
	{"karpenter.sh", "!NodePool"},
	{"networking.istio.io", "Gateway/gw VirtualService/vs"},
}

// Kinds guesses at a cluster's kinds. A CRD among the objects settles its kind. Failing that, a kind
// that is not well known is cluster-scoped if it has live objects and no object has a namespace.
// Manifests often leave the namespace to kubectl, so without live objects the kind's name decides.
func Kinds(live, manifests []*object.Object) *kinds.Table {
	var known, guessed, defined []kinds.Info
	position := map[schema.GroupKind]int{}
	for i, obj := range slices.Concat(live, manifests) {
		if obj.GroupKind() == kinds.CRD {
			defined = append(defined, kinds.FromCRD(obj))
		}
		if _, seen := position[obj.GroupKind()]; !seen {
			position[obj.GroupKind()], guessed = len(guessed), append(guessed, guess(obj.GroupKind()))
			guessed[len(guessed)-1].Namespaced = i >= len(live) && !strings.HasPrefix(obj.Kind, "Cluster")
		}
		if obj.Namespace != "" {
			guessed[position[obj.GroupKind()]].Namespaced = true
		}
	}
	var absent []kinds.Info
	for _, group := range wellKnown {
		for entry := range strings.FieldsSeq(group[1]) {
			entry, clusterScoped := strings.CutPrefix(entry, "!")
			names := strings.Split(entry, "/")
			info := guess(schema.GroupKind{Group: group[0], Kind: names[0]})
			info.ShortNames, info.Namespaced = names[1:], !clusterScoped
			// An ambiguous name should mean a kind that this cluster is seen to have.
			if _, seen := position[info.GroupKind]; seen || !strings.Contains(info.Group, ".") {
				known = append(known, info)
			} else {
				absent = append(absent, info)
			}
		}
	}
	// The first mention of a kind gives its rank, and the last its details.
	table := kinds.NewTable(slices.Concat(known, guessed, known, absent, defined)...)
	table.Incomplete = true
	return table
}

var wellKnownKinds = sync.OnceValue(func() *kinds.Table { return Kinds(nil, nil) })

// CheckSpelling refuses what cannot be a kind. Files would take it for a custom one, which no gate minds.
func CheckSpelling(kind schema.GroupKind) error {
	if len(validation.IsDNS1035Label(strings.ToLower(kind.Kind))) > 0 {
		return fmt.Errorf("%q is not a kind", kind.Kind)
	}
	if known := wellKnownKinds().Resolve(kind.String()); known != nil && known.Group == kind.Group && known.Kind != kind.Kind && strings.EqualFold(known.Kind, kind.Kind) {
		return fmt.Errorf("the kind %q is spelled %s", kind.Kind, known.Kind)
	}
	return nil
}

func guess(kind schema.GroupKind) kinds.Info {
	plural, _ := meta.UnsafeGuessKindToResource(kind.WithVersion(""))
	switch name := strings.ToLower(kind.Kind); {
	case strings.HasSuffix(name, "ay"), strings.HasSuffix(name, "ey"):
		plural.Resource = name + "s"
	case strings.HasSuffix(name, "ch"), strings.HasSuffix(name, "sh"):
		plural.Resource = name + "es"
	case name == "mongodb", name == "mongodbcommunity":
		plural.Resource = name
	}
	return kinds.Info{GroupKind: kind, Plural: plural.Resource}
}
