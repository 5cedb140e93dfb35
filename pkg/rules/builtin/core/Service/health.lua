local spec = obj.spec or {}
-- An ExternalName is reached on any port, and so is a headless Service that lists none.
local ports = nil
if spec.type ~= "ExternalName" then
  for _, port in ipairs(spec.ports or {}) do
    ports = ports or {}
    ports[#ports + 1] = port.port
    ports[#ports + 1] = port.name
  end
end
if spec.type == "ExternalName" or not next(spec.selector or {}) then
  return {status = "Healthy", message = "it has no selector, so its endpoints were not checked", ports = ports}
end
-- Its EndpointSlices know better, where it has any.
return {status = "Progressing", message = "it has no endpoints", provisional = true, explainedBy = {"workload"}, ports = ports}
