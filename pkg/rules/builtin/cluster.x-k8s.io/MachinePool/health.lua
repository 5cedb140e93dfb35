local clusterapi = require("clusterapi")
local conditions = require("conditions")
local workload = require("workload")

-- A pool has no v1beta2 conditions but Paused, so the phase, the counts and the old conditions decide.
local status, c, oldConditions, old = clusterapi.read(obj)
local phase, desired = status.phase, (obj.spec or {}).replicas or 1
local ready = status.readyReplicas or old.readyReplicas
-- Without Machines, the v1beta2 count only repeats replicas. The old one counts nodes.
local repeated = ready == status.replicas and oldConditions.ReplicasReady.status == "False"
if old ~= status and (old.readyReplicas or old.unavailableReplicas or repeated) then ready = old.readyReplicas or 0 end
-- A count of zero is left out, but so is every count by a controller that keeps none.
if not ready and phase == "Running" and not status.replicas then ready = desired end
ready = ready or 0

local halted = clusterapi.halted(obj, c, old, ready > 0)
if halted then return halted end
if phase == "Unknown" then return conditions.degraded({}, ready > 0, "its phase is Unknown") end

local unready
for _, name in ipairs({"BootstrapReady", "InfrastructureReady", "ReplicasReady", "Ready"}) do
  local condition = oldConditions[name]
  if condition.status == "False" then
    if condition.severity == "Error" then return conditions.retrying(condition, ready > 0) end
    unready = unready or condition
  end
end
if old.failureMessage and ready < desired then return conditions.degraded(unready or {}, ready > 0, old.failureMessage) end

-- Under Scaling, an autoscaler outside Cluster API owns the number.
if (phase == "Running" and ready >= desired) or (phase == "Scaling" and (ready > 0 or desired == 0)) then
  return conditions.healthy(oldConditions.Ready)
end
local built = phase == "Running" or (phase or ""):sub(1, 7) == "Scaling"
local verdict = built and conditions.progressing({}, workload.tally(ready, desired, "ready")) or clusterapi.waiting(status)
if unready then
  verdict.message, verdict.since = verdict.message .. ": " .. conditions.explain(unready), unready.lastTransitionTime
  -- Only such a condition tells for how long the pool has had no node.
  if built and ready == 0 and desired > 0 then verdict.degradedAfter = conditions.grace end
  verdict.waiting = unready.severity ~= "Warning"
end
return verdict
