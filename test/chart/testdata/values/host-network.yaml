hostNetwork: true
ports: {webhook: 10260, metrics: 10261, probes: 10262}
