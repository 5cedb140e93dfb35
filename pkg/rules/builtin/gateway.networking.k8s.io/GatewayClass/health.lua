local conditions = require("conditions")

local accepted = conditions.of(obj.status).Accepted
return conditions.judge(accepted, require("gatewayapi").refused(accepted) and conditions.refused or conditions.progressing)
