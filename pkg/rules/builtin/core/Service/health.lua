local spec = obj.spec or {}
if spec.type == "ExternalName" or not next(spec.selector or {}) then
  return {status = "Healthy", message = "it has no selector, so its endpoints were not checked"}
end
-- Its EndpointSlices know better, where it has any.
return {status = "Progressing", message = "it has no endpoints", provisional = true, explainedBy = {"workload"}}
