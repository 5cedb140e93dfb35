local conditions = require("conditions")
local workload = require("workload")

local spec, status = obj.spec or {}, obj.status or {}
local c = conditions.of(status)
local desired, updated, available = spec.replicas or 1, status.updatedReplicas or 0, status.availableReplicas or 0

-- With maxUnavailable as high as replicas, Available is True with no pod at all.
local serving = workload.hasPods(status) or (c.Available.status == "True" and not status.unavailableReplicas)

local function judge()
  local fault = desired > 0 and workload.fromConditions(c, spec, serving)
  local outage = workload.hiddenOutage(c, spec, desired, serving)
  if spec.paused and not outage and (not fault or fault.serving) then return {status = "Suspended", message = "its rollout is paused"} end
  if c.ReplicaFailure.status == "True" then
    -- The API server refuses its pods, whatever their volumes and Secrets are like.
    if not fault then return conditions.explainedBy(conditions.failing(c.ReplicaFailure, serving)) end
    fault.message, fault.waiting = fault.message .. "; " .. conditions.explain(c.ReplicaFailure), false
    return conditions.explainedBy(fault)
  end
  if fault or outage then return fault or outage end

  local verdict
  if updated < desired then
    verdict = conditions.progressing(c.Available, workload.tally(updated, desired, "updated"))
  elseif (status.replicas or 0) > updated then
    verdict = conditions.progressing(c.Available, "old replicas are still running")
  elseif available < desired then
    verdict = conditions.progressing(c.Available, workload.tally(available, desired, "available"))
  else
    verdict = conditions.healthy(c.Available, desired == 0 and "no replicas are wanted" or nil)
  end
  verdict.since = conditions.later(verdict.since, c.Progressing.lastUpdateTime)
  return verdict
end

return workload.withPods(judge(), desired, workload.hasPods(status) or (serving and desired > 0), workload.rolling(c.Progressing))
