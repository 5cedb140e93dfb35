-- An earlier release still runs after a failed upgrade, rolled back or not, unless it was uninstalled.
return require("flux").applier(obj, function(status, c)
  for _, release in ipairs(status.history or {}) do
    if release.status == "deployed" or release.status == "superseded" then return true end
    if release.status == "uninstalled" then return false end
  end
  return c.Remediated.status == "True" and c.Remediated.reason == "RollbackSucceeded"
end)
