local conditions = require("conditions")

local c = conditions.of(obj.status)
-- Unknown is written only after the kubelet has been silent for a while.
if c.Ready.status == "Unknown" then return conditions.degraded(c.Ready) end
if c.Ready.status ~= "True" then return conditions.judge(c.Ready, conditions.starting) end
if c.NetworkUnavailable.status == "True" then return conditions.starting(c.NetworkUnavailable) end
if (obj.spec or {}).unschedulable then return {status = "Suspended", message = "it is cordoned"} end
return conditions.healthy(c.Ready)
