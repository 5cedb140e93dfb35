local strimzi = require("strimzi")

local status = obj.status or {}
-- The operator carries the first two over from an earlier status when a reconciliation fails.
return strimzi.health(status, status.clusterId or status.operatorLastSuccessfulVersion or #(status.listeners or {}) > 0)
