-- Kinds that run pods.
local conditions = require("conditions")

local workload = {}

function workload.tally(count, desired, state)
  return string.format("%d of %d replicas are %s", count, desired, state)
end

-- stalled says whether a Deployment's Progressing condition reports a failed rollout.
function workload.stalled(progressing)
  return progressing.status == "False" and progressing.reason ~= "NewReplicaSetAvailable"
end

-- rolling says whether that condition reports a rollout under way. It stays True after one.
function workload.rolling(progressing)
  return progressing.status == "True" and (progressing.reason or "NewReplicaSetAvailable") ~= "NewReplicaSetAvailable"
end

-- hasPods says whether a pod takes traffic, which it does before minReadySeconds make it available.
function workload.hasPods(status)
  return (status.readyReplicas or 0) > 0 or (status.availableReplicas or 0) > 0
end

-- withPods marks a verdict as idle if no pod is ready, and as an outage if pods are wanted and no
-- rollout explains their absence.
function workload.withPods(verdict, desired, anyReady, rolling)
  verdict.idle = not anyReady
  verdict.outage = not anyReady and desired > 0 and not rolling
  return verdict
end

-- withDeadline gives pods as long to start as the user has said. The largest int32 means "no deadline".
local function withDeadline(verdict, spec)
  local deadline = spec.progressDeadlineSeconds or 600
  if deadline ~= 600 and deadline < 2147483647 then verdict.degradedAfter = string.format("%ds", deadline) end
  return verdict
end

-- fromConditions judges by the conditions of a Deployment, which other kinds copy. It returns
-- nothing where they show no fault.
function workload.fromConditions(c, spec, serving)
  local verdict
  if c.Progressing.reason == "ReplicaSetCreateError" then
    verdict = conditions.explainedBy(conditions.retrying(c.Progressing, serving))
  elseif workload.stalled(c.Progressing) then
    verdict = conditions.degraded(c.Progressing, serving)
  elseif c.Available.status ~= "False" then
    return nil
  elseif workload.rolling(c.Progressing) then
    -- The rollout has a deadline of its own, which the controller enforces.
    verdict = conditions.progressing(c.Available)
  else
    verdict = withDeadline(conditions.starting(c.Available, serving), spec)
  end
  verdict.since = conditions.later(verdict.since, c.Progressing.lastUpdateTime)
  return verdict
end

-- hiddenOutage judges a workload that has no pod although it is Available, as it stays where
-- maxUnavailable is as high as replicas. It returns nothing for any other.
function workload.hiddenOutage(c, spec, desired, serving)
  if serving or desired == 0 or c.Available.status ~= "True" or workload.rolling(c.Progressing) then return nil end
  local verdict = conditions.starting({}, false, workload.tally(0, desired, "ready"))
  return conditions.sinceStatusWrite(withDeadline(verdict, spec))
end

local function judgeCounts(desired, ready, outdated)
  if desired == 0 then return {status = "Healthy", message = "no replicas are wanted"} end
  if ready == 0 then return conditions.starting({}, false, workload.tally(0, desired, "ready")) end
  if ready < desired then return {status = "Progressing", message = workload.tally(ready, desired, "ready")} end
  if outdated > 0 then return {status = "Progressing", message = workload.tally(outdated, desired, "not yet updated")} end
  return {status = "Healthy"}
end

-- fromCounts judges a kind that has no conditions. With no time in its status, a verdict dates from
-- the last write of that status, which is never too early.
function workload.fromCounts(desired, ready, outdated, rolling)
  return conditions.sinceStatusWrite(workload.withPods(judgeCounts(desired, ready, outdated), desired, ready > 0, rolling))
end

return workload
