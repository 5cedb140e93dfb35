local conditions = require("conditions")
local workload = require("workload")

local spec, status = obj.spec or {}, obj.status or {}
if not (status.observedGeneration or status.readyReplicas) then return conditions.progressing({}) end

local desired, strategy, outdated = spec.replicas or 1, spec.updateStrategy or {}, 0
-- Old pods are meant to stay below the partition, and under OnDelete.
if strategy.type ~= "OnDelete" and status.updateRevision ~= status.currentRevision then
  outdated = desired - ((strategy.rollingUpdate or {}).partition or 0) - (status.updatedReplicas or 0)
end
return workload.fromCounts(desired, status.readyReplicas or 0, outdated)
