-- What it applied before still runs, unless that very revision fails its health checks.
return require("flux").applier(obj, function(status, c)
  local applied = status.lastAppliedRevision or ""
  return applied ~= "" and (c.Ready.reason ~= "HealthCheckFailed" or (status.lastAttemptedRevision or applied) ~= applied)
end)
