-- When new traffic cannot be assigned, the ingress keeps the last split that could.
return require("knative").servingIf(obj, function(status, c)
  return c.IngressReady.status == "True" and (status.traffic or {})[1] ~= nil
end)
