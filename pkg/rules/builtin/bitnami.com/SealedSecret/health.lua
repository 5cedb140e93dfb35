local conditions = require("conditions")

local status = obj.status or {}
local synced = conditions.of(status).Synced
-- An edit that cannot be unsealed leaves the Secret as it was. A failure as old as the object left none.
local created = (obj.metadata or {}).creationTimestamp or ""
local wasUnsealed = (status.observedGeneration or 1) > 1 and (synced.lastTransitionTime or "") > created
return conditions.judge(synced, conditions.retrying, wasUnsealed)
