local conditions = require("conditions")
local flux = require("flux")

local status = obj.status or {}
local c = conditions.of(status)

-- Some versions of the controller make Ready Unknown at the start of every run. So does an upgrade,
-- which shows in a chart or values other than those of the last release.
local last = (status.history or {})[1] or {}
local same = last.status == "deployed" and last.chartVersion == status.lastAttemptedRevision and last.configDigest == status.lastAttemptedConfigDigest
local released = c.Released.status == "True" and (c.TestSuccess.status or "True") == "True" and not c.Remediated.status
if same and released and flux.repeats(obj, c) then return conditions.healthy(c.Ready) end

-- An earlier release still runs after a failed upgrade, rolled back or not, unless it was uninstalled.
return flux.applier(obj, function()
  for _, release in ipairs(status.history or {}) do
    if release.status == "deployed" or release.status == "superseded" then return true end
    if release.status == "uninstalled" then return false end
  end
  return c.Remediated.status == "True" and c.Remediated.reason == "RollbackSucceeded"
end)
