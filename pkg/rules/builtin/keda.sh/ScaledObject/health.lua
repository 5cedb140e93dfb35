local conditions = require("conditions")

local c = conditions.of(obj.status)
if c.Paused.status == "True" then return conditions.suspended(c.Paused) end
-- Its triggers fail, but it holds the workload at the fallback size.
if c.Fallback.status == "True" then return conditions.degraded(c.Fallback, true) end
if c.Ready.status ~= "False" then
  local verdict = conditions.judge(c.Ready)
  if c.Ready.reason == "PartialTriggerError" then verdict.waiting, verdict.explainedBy = false, {} end
  return verdict
end
if c.Ready.reason ~= "TriggerError" then
  -- The autoscaler that an earlier spec made stays in place.
  return conditions.explainedBy(conditions.retrying(c.Ready, (obj.status.hpaName or "") ~= ""), "target")
end

-- One failed poll is enough for TriggerError. The conditions carry no time, so the grace runs from the
-- last write. Where each failure is counted, and so written, 40 take 10 minutes at the autoscaler's pace.
for _, trigger in pairs(obj.status.health or {}) do
  if (trigger.numberOfFailures or 0) >= 40 then return conditions.explainedBy(conditions.degraded(c.Ready)) end
end
return conditions.explainedBy(conditions.failing(c.Ready))
