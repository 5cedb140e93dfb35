local conditions = require("conditions")

-- A new one passes through every reason for False while its Service and its pods come up.
return conditions.judge(conditions.of(obj.status).Available, conditions.starting, false)
