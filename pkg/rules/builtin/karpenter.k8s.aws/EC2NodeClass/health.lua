local conditions = require("conditions")

local c = conditions.of(obj.status)
local result = conditions.judge(c.Ready, conditions.failing, false)
if c.Ready.status ~= "False" then return result end
-- Ready only lists the conditions that failed. They have the cause.
for _, name in ipairs({"AMIsReady", "SubnetsReady", "SecurityGroupsReady", "InstanceProfileReady", "CapacityReservationsReady", "ValidationSucceeded"}) do
  if c[name].status == "False" then return conditions.failing(c.Ready, false, conditions.explain(c[name])) end
end
return result
