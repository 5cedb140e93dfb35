local conditions = require("conditions")

local state = (obj.status or {}).PostgresClusterStatus or ""
if state == "" then return conditions.progressing({}) end
if state == "Running" then return {status = "Healthy"} end
local message = "its status is " .. state
if state == "Creating" then return conditions.starting({}, false, message) end
if state == "CreateFailed" then return conditions.degraded({}, false, message) end
if state == "Invalid" then return conditions.refused({}, false, message) end
-- Patroni keeps the database running without the operator.
if state == "UpdateFailed" or state == "SyncFailed" then return conditions.degraded({}, true, message) end
return conditions.progressing({}, message)
