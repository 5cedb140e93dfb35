local conditions = require("conditions")

-- One reason covers a wrong spec, a login Secret that is yet to come, and a provider that is briefly away.
return conditions.judge(conditions.of(obj.status).Ready, conditions.failing)
