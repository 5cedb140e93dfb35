apiVersion: v2
name: site
version: 0.1.0
description: A site behind its own Gateway, with a certificate from its own Issuer.
