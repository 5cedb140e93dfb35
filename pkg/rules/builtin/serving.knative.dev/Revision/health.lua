local conditions = require("conditions")

local verdict = require("knative").health(obj, function(status, c, message)
  local serving = (status.actualReplicas or 0) > 0
  -- A pod is Unschedulable while a node is added for it.
  local judge = c.Ready.reason == "Unschedulable" and conditions.failing or conditions.degraded
  return judge(c.Ready, serving, message)
end)
verdict.idle = (obj.status or {}).actualReplicas == 0
return verdict
