-- Its ingress goes on serving when a new target or certificate fails.
return require("knative").servingIf(obj, function(_, c) return c.IngressReady.status == "True" end)
