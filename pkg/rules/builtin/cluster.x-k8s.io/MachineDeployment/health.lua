local clusterapi = require("clusterapi")
local conditions = require("conditions")
local workload = require("workload")

local status, c, oldConditions, old = clusterapi.read(obj)
local desired, ready = (obj.spec or {}).replicas or 1, math.max(status.availableReplicas or 0, status.readyReplicas or 0)
local halted = clusterapi.halted(obj, c, old, ready > 0)
if halted then return halted end

-- The phase Running only says that the machines exist.
local available = c.Available.status and c.Available or oldConditions.Available
if not available.status then available = oldConditions.Ready end
if available.status and available.status ~= "True" then return conditions.judge(available, conditions.starting, ready > 0) end
-- With maxUnavailable as high as replicas, it is Available with no machine at all.
if available.status and ready == 0 and desired > 0 and status.replicas then
  return conditions.sinceStatusWrite(conditions.starting({}, false, workload.tally(0, desired, "ready")))
end
for _, busy in ipairs({c.RollingOut, c.ScalingUp, c.Remediating}) do
  if busy.status == "True" then return conditions.progressing(busy) end
end
local scaling = status.phase == "ScalingUp" or status.phase == "ScalingDown"
if scaling or not (available.status or status.phase) then return clusterapi.waiting(status) end
if not available.status and ready < desired then return conditions.progressing({}, workload.tally(ready, desired, "ready")) end
return conditions.healthy(available)
