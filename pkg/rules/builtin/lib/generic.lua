-- The rule for kinds that no other rule knows.
local conditions = require("conditions")

local generic = {}

function generic.health(obj)
  local c = conditions.of(obj.status)
  if c.Stalled.status == "True" then return conditions.degraded(c.Stalled) end
  local ready = c.Ready.status and c.Ready or c.Available
  if ready.status then return conditions.judge(ready, conditions.failing) end
  return {status = "Healthy", message = "only its existence was checked", provisional = true}
end

return generic
