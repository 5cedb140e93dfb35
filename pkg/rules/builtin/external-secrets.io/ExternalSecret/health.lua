local conditions = require("conditions")

local status = obj.status or {}
-- A failed refresh leaves the Secret as the last sync wrote it.
local synced = (status.syncedResourceVersion or "") ~= ""
return conditions.judge(conditions.of(status).Ready, conditions.degraded, synced)
