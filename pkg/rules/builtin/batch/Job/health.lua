local conditions = require("conditions")

local c = conditions.of(obj.status)
-- The second of each pair comes first, while the last pods end.
for _, failed in ipairs({c.Failed, c.FailureTarget}) do
  if failed.status == "True" then
    local verdict = conditions.refused(failed)
    verdict.idle = true
    return verdict
  end
end
for _, complete in ipairs({c.Complete, c.SuccessCriteriaMet}) do
  if complete.status == "True" then return conditions.healthy(complete) end
end
if (obj.spec or {}).suspend or c.Suspended.status == "True" then return conditions.suspended(c.Suspended, "it is suspended") end
return {status = "Progressing", message = "it has not finished", since = (obj.status or {}).startTime, idle = (obj.status or {}).ready == 0}
