local conditions = require("conditions")
local workload = require("workload")

local spec, status = obj.spec or {}, obj.status or {}
if not (status.observedGeneration or status.readyReplicas) then return conditions.progressing({}) end

local desired, strategy, outdated, rolling = spec.replicas or 1, spec.updateStrategy or {}, 0, false
-- Old pods are meant to stay below the partition, and under OnDelete.
if strategy.type ~= "OnDelete" and status.updateRevision ~= status.currentRevision then
  local partition = (strategy.rollingUpdate or {}).partition or 0
  outdated = desired - partition - (status.updatedReplicas or 0)
  rolling = partition == 0 or outdated > 0
end
return workload.fromCounts(desired, status.readyReplicas or 0, outdated, rolling)
