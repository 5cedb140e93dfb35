local conditions = require("conditions")
local workload = require("workload")

-- The operator copies the conditions from the app's Deployment.
local spec, status = obj.spec or {}, obj.status or {}
local c = conditions.of(status)
local ready = status.readyReplicas or 0

-- Under an autoscaler any number is right, zero included.
local desired = not spec.enableAutoscaling and spec.replicas or 0
local serving = ready > 0 or (c.Available.status == "True" and not status.readyReplicas)

local function judge()
  local fault = workload.fromConditions(c, spec, serving) or workload.hiddenOutage(c, spec, desired, serving)
  if fault then return fault end
  if c.Available.status ~= "True" then return conditions.progressing(c.Available) end
  if ready < desired then return conditions.progressing(c.Available, workload.tally(ready, desired, "ready")) end
  if workload.rolling(c.Progressing) then return conditions.progressing(c.Progressing) end
  return {status = "Healthy", since = conditions.later(c.Available.lastTransitionTime, c.Progressing.lastTransitionTime)}
end

-- An autoscaled app that is not Available wants a pod, too.
local wanted = c.Available.status == "False" and 1 or desired
return workload.withPods(judge(), wanted, serving, workload.rolling(c.Progressing))
