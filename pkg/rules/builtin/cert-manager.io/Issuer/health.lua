local conditions = require("conditions")

-- No reason marks a failure as final: a CA's Secret may be on its way in the same batch.
local ready = conditions.of(obj.status).Ready
local verdict = conditions.judge(ready, conditions.failing)
if ready.status == "False" then return conditions.explainedBy(verdict, "ca") end
return conditions.explainedBy(verdict)
