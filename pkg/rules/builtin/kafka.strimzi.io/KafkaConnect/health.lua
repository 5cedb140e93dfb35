local strimzi = require("strimzi")

local status = obj.status or {}
-- The plugins come from a worker's own answer. The URL is there even when none runs.
return strimzi.health(status, status.connectorPlugins or strimzi.hadEarlierSpec(status))
