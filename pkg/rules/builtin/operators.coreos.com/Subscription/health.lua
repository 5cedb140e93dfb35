local conditions = require("conditions")

local status = obj.status or {}
local c = conditions.of(status)
-- An installed operator goes on running, whatever becomes of its upgrade or its catalog.
local installed = (status.installedCSV or "") ~= ""

if c.InstallPlanFailed.status == "True" then return conditions.refused(c.InstallPlanFailed, installed) end
for _, name in ipairs({"BundleUnpackFailed", "ResolutionFailed"}) do
  if c[name].status == "True" then return (installed and conditions.degraded or conditions.failing)(c[name], installed) end
end
if status.state == "UpgradeFailed" then return conditions.degraded({}, installed, "its upgrade failed") end
if installed then return {status = "Healthy"} end

if c.InstallPlanPending.reason == "RequiresApproval" then return conditions.suspended(c.InstallPlanPending, "its InstallPlan awaits approval") end
if c.InstallPlanMissing.status == "True" then return conditions.failing(c.InstallPlanMissing, false) end
-- This is about every catalog in reach, and a new one is unhealthy at first.
if c.CatalogSourcesUnhealthy.status == "True" then return conditions.starting(c.CatalogSourcesUnhealthy, false) end
if not obj.status then return conditions.progressing({}) end
return conditions.starting({}, false, "its operator is not installed yet")
