local conditions = require("conditions")

local status, annotations = obj.status or {}, (obj.metadata or {}).annotations or {}
local c = conditions.of(status)
if annotations["cnpg.io/hibernation"] == "on" or c["cnpg.io/hibernation"].status == "True" then
  return conditions.suspended(c["cnpg.io/hibernation"], "it is hibernated")
end
if annotations["cnpg.io/reconciliationLoop"] == "disabled" then
  return {status = "Suspended", message = "reconciliation is disabled"}
end

local phase = status.phase
if not phase then return conditions.judge(c.Ready, conditions.failing) end
if phase == "Cluster in healthy state" then return conditions.healthy(c.Ready) end

local message = (status.phaseReason or "") == "" and phase or phase .. ": " .. status.phaseReason
local serving = (status.readyInstances or 0) > 0
-- With no primary, ready replicas take no writes.
if phase == "Failing over" or phase:find("unrecoverable", 1, true) then return conditions.degraded(c.Ready, false, message) end
-- The phases are sentences. These words mark those in which the operator has given up.
for _, word in ipairs({"cannot", "Unable", "nvalid"}) do
  if phase:find(word, 1, true) then return conditions.degraded(c.Ready, serving, message) end
end
-- A first primary may be restoring a backup for hours.
if serving or phase == "Setting up primary" then return conditions.progressing(c.Ready, message) end
return conditions.failing(c.Ready, false, message)
