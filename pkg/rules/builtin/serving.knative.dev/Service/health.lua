local knative = require("knative")

-- When new traffic cannot be assigned, the ingress keeps the last split that could.
local keepsLastSplit = {RevisionMissing = true, ConfigurationMissing = true, CertificateProvisionFailed = true}

local verdict = knative.servingIf(obj, function(status, c)
  local routes, configuration = c.RoutesReady, c.ConfigurationsReady
  if routes.status == "False" and not (keepsLastSplit[routes.reason or ""] and (status.traffic or {})[1]) then return false end
  if configuration.status == "True" or knative.hasWorkingRevision(status, configuration.status and configuration or c.Ready) then
    return true
  end
  -- Traffic may be pinned to revisions other than the one that failed.
  for _, target in ipairs(status.traffic or {}) do
    if (target.percent or 0) > 0 and target.revisionName ~= status.latestCreatedRevisionName then return true end
  end
  return configuration.status == "Unknown" and (status.latestReadyRevisionName or "") ~= ""
end)
-- A revision becomes Ready only once a pod has, and scaling to zero does not show here.
verdict.idle = verdict.status == "Degraded" and not verdict.serving
return verdict
