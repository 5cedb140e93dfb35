local conditions = require("conditions")

return conditions.judge(conditions.of(obj.status).Synced, conditions.degraded)
