local strimzi = require("strimzi")

local status = obj.status or {}
return strimzi.health(status, status.topicId or strimzi.hadEarlierSpec(status))
