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

-- fromConditions judges by the conditions of a Deployment, which other kinds copy. It returns
-- nothing where they show no fault.
function workload.fromConditions(c, spec, serving)
  local verdict
  if workload.stalled(c.Progressing) then
    verdict = conditions.degraded(c.Progressing, serving)
  elseif c.Available.status ~= "False" then
    return nil
  elseif workload.rolling(c.Progressing) then
    -- The rollout has a deadline of its own, which the controller enforces.
    verdict = conditions.progressing(c.Available)
  else
    verdict = conditions.failing(c.Available, serving)
    -- The user has said how long pods may take to start. The largest int32 means "no deadline".
    local deadline = spec.progressDeadlineSeconds or 600
    if deadline ~= 600 and deadline < 2147483647 then verdict.degradedAfter = string.format("%ds", deadline) end
  end
  verdict.since = conditions.later(verdict.since, c.Progressing.lastUpdateTime)
  return verdict
end

-- fromCounts judges a kind that has no conditions. With no time in its status, the grace runs
-- from the last write, which is never too early.
function workload.fromCounts(desired, ready, outdated)
  if desired == 0 then return {status = "Healthy", message = "no replicas are wanted"} end
  if ready == 0 then return conditions.failing({}, false, workload.tally(0, desired, "ready")) end
  if ready < desired then return {status = "Progressing", message = workload.tally(ready, desired, "ready")} end
  if outdated > 0 then return {status = "Progressing", message = workload.tally(outdated, desired, "not yet updated")} end
  return {status = "Healthy"}
end

return workload
