tls: {mode: cert-manager, lifetime: 2160h}
