local conditions = require("conditions")

local c = conditions.of(obj.status)
if c.AbleToScale.status == "False" then return conditions.explainedBy(conditions.failing(c.AbleToScale), "target") end
-- ScalingDisabled only says that the target is at zero.
if c.ScalingActive.status == "False" and c.ScalingActive.reason ~= "ScalingDisabled" then
  -- New pods have no metrics until they are first scraped.
  local noMetrics = (c.ScalingActive.reason or ""):find("^FailedGet%a+Metric$")
  return conditions.explainedBy((noMetrics and conditions.starting or conditions.failing)(c.ScalingActive), "target")
end
return conditions.judge(c.AbleToScale.status and c.AbleToScale or c.ScalingActive, conditions.progressing)
