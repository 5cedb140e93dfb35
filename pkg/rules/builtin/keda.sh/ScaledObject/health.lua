local conditions = require("conditions")

local c = conditions.of(obj.status)
if c.Paused.status == "True" then return conditions.suspended(c.Paused) end
-- Its triggers fail, but it holds the workload at the fallback size.
if c.Fallback.status == "True" then return conditions.degraded(c.Fallback, true) end
-- These conditions carry no time, so there is none to count a grace from.
return conditions.judge(c.Ready, conditions.degraded)
