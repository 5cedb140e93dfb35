port: 443
backend: web
