local conditions = require("conditions")
local flux = require("flux")

local status = obj.status or {}
local c, history = conditions.of(status), status.history or {}
local applied, last = status.lastAppliedRevision or "", history[1] or {}
local succeeded = last.lastReconciledStatus == "ReconciliationSucceeded"

-- Every run resets the time of Ready. A history entry is used again after a failure or a revert, so
-- the present successes began no earlier than the end of the entry before.
local since = succeeded and conditions.later(last.firstReconciled, (history[2] or {}).lastReconciled) or nil

-- A run records its revision before it applies anything.
local sameRevision = applied ~= "" and status.lastAttemptedRevision == applied
if succeeded and sameRevision and flux.repeats(obj, c) then return {status = "Healthy", since = since} end

-- What it applied before still runs, unless that very revision fails its health checks.
local verdict = flux.applier(obj, function()
  return applied ~= "" and (c.Ready.reason ~= "HealthCheckFailed" or (status.lastAttemptedRevision or applied) ~= applied)
end)
if verdict.status == "Healthy" then verdict.since = since or verdict.since end
return verdict
