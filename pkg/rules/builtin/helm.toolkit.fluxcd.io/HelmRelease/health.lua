-- An earlier release still runs after a rollback, or an upgrade that never began.
return require("flux").applier(obj, function(status, c)
  local latest = (status.history or {})[1] or {}
  return latest.status == "deployed" or (c.Remediated.status == "True" and c.Remediated.reason == "RollbackSucceeded")
end)
