tls:
  mode: cert-manager
  issuerRef: {name: corporate, kind: ClusterIssuer, group: cert-manager.io}
