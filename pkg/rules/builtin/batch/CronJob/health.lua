if (obj.spec or {}).suspend then return {status = "Suspended", message = "its schedule is suspended"} end

local status = obj.status or {}
local scheduled, succeeded = status.lastScheduleTime, status.lastSuccessfulTime
if scheduled and not (status.active or {})[1] and (succeeded or "") < scheduled then
  -- It will run again, so it is only impaired.
  return {status = "Degraded", message = "its last run did not succeed", since = scheduled, serving = true, idle = true}
end
-- Until a run has succeeded, nothing shows that its images work.
return {status = "Healthy", idle = not succeeded}
