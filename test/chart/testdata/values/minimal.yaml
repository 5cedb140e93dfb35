replicaCount: 1
gates: {warn: {enabled: false}, enforce: {enabled: false}}
serviceAccount: {create: false, name: mine}
podDisruptionBudget: {enabled: false}
rbac: {aggregateToDefaultRoles: false}
topologySpreadConstraints: []
resources: null
nodeSelector: null
