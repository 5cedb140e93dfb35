return require("knative").health(obj)
