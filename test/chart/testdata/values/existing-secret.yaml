tls: {mode: existing-secret, existingSecret: mine, clientCAConfigMap: api-server-ca}
