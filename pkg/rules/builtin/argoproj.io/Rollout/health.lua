local conditions = require("conditions")
local workload = require("workload")

local spec, status = obj.spec or {}, obj.status or {}
local c = conditions.of(status)
local serving = workload.hasPods(status)
local message = status.message ~= "" and status.message or nil

local function judge()
  local workloadGeneration = ((obj.metadata or {}).annotations or {})["rollout.argoproj.io/workload-generation"]
  if spec.workloadRef and workloadGeneration and workloadGeneration ~= status.workloadObservedGeneration then
    return {status = "Progressing", message = "its controller has not yet observed the workload's change"}
  end

  local outage = workload.hiddenOutage(c, spec, spec.replicas or 1, serving)
  local verdict
  if c.InvalidSpec.status == "True" then
    -- It is invalid too until the Services and analysis templates that it names exist.
    verdict = conditions.explainedBy(conditions.retrying(c.InvalidSpec, serving))
  elseif status.phase == "Degraded" or (not status.phase and workload.stalled(c.Progressing)) then
    verdict = conditions.degraded(c.Progressing, serving, message or (not c.Progressing.status and "its phase is Degraded" or nil))
  elseif status.phase == "Healthy" then
    verdict = conditions.healthy(c.Available)
  elseif outage then
    return outage
  elseif c.Available.status == "False" and not serving and not workload.rolling(c.Progressing) then
    -- Once a rollout has finished, losing every pod leaves the phase at Progressing.
    verdict = conditions.starting(c.Available)
  elseif status.phase == "Paused" then
    verdict = conditions.suspended(c.Progressing, message or "its rollout is paused")
  else
    verdict = conditions.progressing(c.Progressing, message)
  end
  verdict.since = conditions.later(verdict.since, c.Progressing.lastUpdateTime)
  return verdict
end

return workload.withPods(judge(), spec.replicas or 1, serving, workload.rolling(c.Progressing))
