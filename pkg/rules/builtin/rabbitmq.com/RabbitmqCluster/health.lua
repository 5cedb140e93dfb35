local conditions = require("conditions")

if ((obj.metadata or {}).labels or {})["rabbitmq.com/pauseReconciliation"] == "true" then
  return {status = "Suspended", message = "reconciliation is paused"}
end
local c = conditions.of(obj.status)
local available, replicas, reconciled = c.ClusterAvailable, c.AllReplicasReady, c.ReconcileSuccess
if replicas.reason == "ScaledToZero" then return conditions.suspended(replicas, "it is scaled to zero") end

local serving = available.status == "True"
if reconciled.status == "False" then
  if serving then return conditions.degraded(reconciled, true) end
  return conditions.failing(available.status and available or reconciled, false, conditions.explain(reconciled))
end
if not available.status then return conditions.progressing(available) end
if not serving then return conditions.starting(available, false) end
if replicas.status == "False" then return conditions.starting(replicas, true) end
return conditions.healthy(available)
