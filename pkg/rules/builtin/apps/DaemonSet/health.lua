local conditions = require("conditions")
local workload = require("workload")

local status = obj.status or {}
local desired = status.desiredNumberScheduled or 0
if desired == 0 and not status.observedGeneration then return conditions.progressing({}) end

local onDelete = ((obj.spec or {}).updateStrategy or {}).type == "OnDelete"
local outdated = onDelete and 0 or desired - (status.updatedNumberScheduled or 0)
local rolling = not onDelete and (status.currentNumberScheduled or 0) > (status.updatedNumberScheduled or 0)
return workload.fromCounts(desired, status.numberReady or status.numberAvailable or 0, outdated, rolling)
