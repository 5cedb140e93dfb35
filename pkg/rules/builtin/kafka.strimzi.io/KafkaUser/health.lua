local strimzi = require("strimzi")

local status = obj.status or {}
return strimzi.health(status, status.secret or strimzi.hadEarlierSpec(status))
