local conditions = require("conditions")

local status = obj.status or {}
local allowed = conditions.of(status).DisruptionAllowed
if not (status.observedGeneration or status.expectedPods) then return conditions.progressing({}) end
-- The counts are then out of date, which says nothing against the pods.
if allowed.reason == "SyncFailed" then return conditions.explainedBy(conditions.degraded(allowed, true)) end

-- InsufficientPods alone is no fault: a budget may allow no disruption on purpose.
local healthy, desired = status.currentHealthy or 0, status.desiredHealthy or 0
if healthy >= desired then return conditions.healthy(allowed) end
local verdict = conditions.starting(allowed, healthy > 0, string.format("%d of the %d pods that it needs are healthy", healthy, desired))
-- The condition was False already while the pods were exactly at the budget.
return conditions.explainedBy(conditions.sinceStatusWrite(verdict), "workload")
