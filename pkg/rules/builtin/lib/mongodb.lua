-- MongoDB's Community and Enterprise operators. Their phase is that of the last reconciliation.
local conditions = require("conditions")

local mongodb = {}

function mongodb.health(obj)
  local status = obj.status or {}
  local phase, entered = status.phase or "", {lastTransitionTime = status.lastTransition}
  if phase == "" then return conditions.progressing({}) end
  if phase == "Running" then return conditions.healthy(entered) end
  local message = (status.message or "") == "" and "its phase is " .. phase or status.message
  -- Pending is also the phase of a long rolling change, and no count tells that from an outage.
  if phase ~= "Failed" then return conditions.progressing(entered, message) end
  -- These are written when the database runs, and stay.
  if (status.version or "") ~= "" or (status.mongoUri or "") ~= "" then return conditions.degraded(entered, true, message) end
  return conditions.failing(entered, false, message)
end

return mongodb
