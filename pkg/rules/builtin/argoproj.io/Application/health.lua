local conditions = require("conditions")

local status = obj.status or {}
local health, operation = status.health or {}, status.operationState or {}
local synced = (status.sync or {}).status == "Synced"
local revisions = #(status.history or {})

-- An Application's conditions have no status: each is there for as long as it holds.
local problem
for _, name in ipairs({"InvalidSpecError", "ComparisonError", "SyncError", "UnknownError"}) do
  local condition = conditions.of(status)[name]
  if condition.type and not problem then problem = {message = condition.message or name, lastTransitionTime = condition.lastTransitionTime} end
end
-- A failed sync stays in the status after a revert has made it moot.
if not problem and not synced and (operation.phase == "Failed" or operation.phase == "Error") then
  problem = {message = "its last sync failed: " .. (operation.message or operation.phase), lastTransitionTime = operation.finishedAt}
end

-- Argo CD lists the health of each resource only if it is set to.
local workloads = {Deployment = true, StatefulSet = true, DaemonSet = true, Rollout = true}
local workloadRuns, broken = false, nil
for _, resource in ipairs(status.resources or {}) do
  local own = resource.health or {}
  workloadRuns = workloadRuns or workloads[resource.kind or ""] == true and own.status == "Healthy"
  if own.status == "Degraded" and not broken then
    broken = tostring(resource.kind) .. " " .. tostring(resource.name) .. " is Degraded" .. (own.message and ": " .. own.message or "")
  end
end

if health.status == "Degraded" then
  -- One resource is enough for this, such as a rollout that failed while the earlier revision serves.
  local message = broken or "one of its resources is Degraded"
  if workloadRuns or revisions > 1 then return conditions.degraded(health, true, message) end
  return conditions.failing(health, false, message)
end
if problem then
  -- An Application that could never be rendered has no resources, and so is called Healthy.
  if workloadRuns or revisions > 0 or health.status == "Healthy" and #(status.resources or {}) > 0 then return conditions.degraded(problem, true) end
  return conditions.failing(problem, false)
end
if health.status == "Healthy" then return conditions.healthy(health) end
if health.status == "Suspended" then return conditions.suspended(health, "one of its resources is suspended") end
if not health.status then return conditions.progressing({}) end
return conditions.progressing(health, "Argo CD reports it as " .. health.status)
