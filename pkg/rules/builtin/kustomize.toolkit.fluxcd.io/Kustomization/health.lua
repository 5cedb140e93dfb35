-- What it applied before still runs, unless that is what fails.
return require("flux").applier(obj, function(status, c)
  return (status.lastAppliedRevision or "") ~= "" and c.Ready.reason ~= "HealthCheckFailed"
end)
