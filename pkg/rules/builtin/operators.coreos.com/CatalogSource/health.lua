local conditions = require("conditions")

local status = obj.status or {}
local connection = status.connectionState or {}
local state, observed = connection.lastObservedState or "", {lastTransitionTime = connection.lastConnect}
local ready = state == "READY"

if (status.reason or "") ~= "" then
  local message = status.message or status.reason
  if ready then return conditions.degraded({}, true, message) end
  return (status.reason == "SpecInvalidError" and conditions.refused or conditions.failing)({}, false, message)
end
if ready then return conditions.healthy(observed) end
if state == "" then return conditions.progressing({}) end
local message = "the connection to its registry is " .. state
-- An idle connection has not been tried. One to a registry that is starting fails at first.
if state == "IDLE" then return conditions.progressing(observed, message) end
return conditions.starting(observed, false, message)
