-- Strimzi's conditions tell how the last reconciliation went, not whether anything runs.
local conditions = require("conditions")

local strimzi = {}

-- health takes from each kind whether an earlier reconciliation left something that serves.
function strimzi.health(status, serving)
  local c = conditions.of(status)
  if c.ReconciliationPaused.status == "True" then return conditions.suspended(c.ReconciliationPaused, "reconciliation is paused") end
  if c.Unmanaged.status == "True" then return conditions.suspended(c.Unmanaged, "it is not managed") end
  local failure = c.NotReady.status == "True" and c.NotReady or c.Ready.status == "False" and c.Ready
  if not failure then return conditions.judge(c.Ready) end
  if failure.reason == "Creating" then return conditions.starting(failure, false) end
  if serving then return conditions.degraded(failure, true) end
  return conditions.failing(failure, false)
end

-- hadEarlierSpec is for the kinds whose status keeps nothing of an earlier success.
function strimzi.hadEarlierSpec(status)
  return (status.observedGeneration or 0) > 1
end

return strimzi
