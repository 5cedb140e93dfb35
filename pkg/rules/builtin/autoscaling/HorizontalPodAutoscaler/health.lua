local conditions = require("conditions")

local c = conditions.of(obj.status)
if c.AbleToScale.status == "False" then return conditions.failing(c.AbleToScale) end
-- ScalingDisabled only says that the target is at zero.
if c.ScalingActive.status == "False" and c.ScalingActive.reason ~= "ScalingDisabled" then
  return conditions.failing(c.ScalingActive)
end
return conditions.judge(c.AbleToScale.status and c.AbleToScale or c.ScalingActive, conditions.progressing)
