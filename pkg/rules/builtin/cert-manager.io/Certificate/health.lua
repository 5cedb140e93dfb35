local conditions = require("conditions")

local status = obj.status or {}
local c = conditions.of(status)
local ready, issuing = c.Ready, c.Issuing

if issuing.status == "False" and issuing.reason ~= "Issued" and (status.lastFailureTime or issuing.reason == "Failed") then
  local verdict = conditions.degraded(issuing, ready.status == "True")
  -- Ready has a controller of its own, which may see a corrected spec first.
  verdict.observedGeneration = issuing.observedGeneration
  return verdict
end
if ready.status ~= "False" then return conditions.judge(ready) end
if ready.reason == "Expired" then return conditions.degraded(ready) end
-- DoesNotExist is the normal start, and may land before Issuing does.
if issuing.status == "True" or ready.reason == "DoesNotExist" then return conditions.progressing(ready) end
return conditions.failing(ready)
