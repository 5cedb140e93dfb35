local conditions = require("conditions")

-- No reason marks a failure as final: a CA's Secret may be on its way in the same batch.
return conditions.judge(conditions.of(obj.status).Ready, conditions.failing)
