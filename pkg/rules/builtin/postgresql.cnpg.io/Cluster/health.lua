local conditions = require("conditions")

local status, annotations = obj.status or {}, (obj.metadata or {}).annotations or {}
local c = conditions.of(status)
if annotations["cnpg.io/hibernation"] == "on" or c["cnpg.io/hibernation"].status == "True" then
  return conditions.suspended(c["cnpg.io/hibernation"], "it is hibernated")
end
if annotations["cnpg.io/reconciliationLoop"] == "disabled" then
  return {status = "Suspended", message = "reconciliation is disabled"}
end

local phase, ready = status.phase, status.readyInstances or 0
if not phase then return conditions.judge(c.Ready, conditions.starting) end
if phase == "Cluster in healthy state" then
  if ready > 0 or (status.instances or 0) == 0 then return conditions.healthy(c.Ready) end
  return conditions.sinceStatusWrite(conditions.starting({}, false, "no instance is ready"))
end

-- With no primary, ready replicas take no writes.
local function primaryServes()
  if not (status.instancesStatus and status.currentPrimary) then return ready > 0 end
  for _, name in ipairs(status.instancesStatus.healthy or {}) do
    if name == status.currentPrimary then return true end
  end
  return false
end

local message = (status.phaseReason or "") == "" and phase or phase .. ": " .. status.phaseReason
-- A failover is no step on the way up: the primary is gone, and nothing takes writes.
if phase == "Failing over" then return conditions.degraded(c.Ready, false, message) end
-- The phases are sentences. These words mark those that need a person, be it only for one replica.
for _, word in ipairs({"unrecoverable", "disk space"}) do
  if phase:find(word, 1, true) then return conditions.degraded(c.Ready, primaryServes(), message) end
end
-- And these, those in which the operator lacks something, such as a plugin or an image catalog.
for _, word in ipairs({"cannot", "Unable", "nvalid"}) do
  if phase:find(word, 1, true) then return conditions.retrying(c.Ready, ready > 0, message) end
end
-- A first primary may be restoring a backup for hours.
if ready > 0 or phase == "Setting up primary" then return conditions.progressing(c.Ready, message) end
-- Ready has been False since before that restore, or since any one replica was lost.
return conditions.sinceStatusWrite(conditions.starting(c.Ready, false, message))
