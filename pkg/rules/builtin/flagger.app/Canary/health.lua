local conditions = require("conditions")

if (obj.spec or {}).suspend then return {status = "Suspended", message = "it is suspended"} end

local status = obj.status or {}
local promoted = conditions.of(status).Promoted
local message = not promoted.status and status.phase and "its phase is " .. status.phase or nil
-- After a failed analysis all traffic is back with the primary.
if status.phase == "Failed" then return conditions.degraded(promoted, true, message) end
if status.phase == "Initialized" or status.phase == "Succeeded" then return conditions.healthy(promoted) end
return conditions.progressing(promoted, message)
