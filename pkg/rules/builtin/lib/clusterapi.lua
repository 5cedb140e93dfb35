-- What the kinds of Cluster API have in common, in v1beta1 and v1beta2.
local conditions = require("conditions")

local clusterapi = {}

local oldLayout = {["cluster.x-k8s.io/v1beta1"] = true, ["cluster.x-k8s.io/v1alpha4"] = true, ["cluster.x-k8s.io/v1alpha3"] = true}

-- read returns an object's status, its v1beta2 conditions, its v1beta1 conditions, and the part of
-- the status that holds the other v1beta1 fields. Each version keeps the other's in a corner.
function clusterapi.read(obj)
  local status = obj.status or {}
  local new, old = status, (status.deprecated or {}).v1beta1 or {}
  if oldLayout[obj.apiVersion] then
    new = status.v1beta2
    old = status
  end
  return status, conditions.of(new), conditions.of(old), old
end

-- halted returns the verdict on an object that is paused or has the old phase Failed. Paused comes
-- first: clusterctl move creates every object under a paused Cluster. Failed stays after a recovery.
function clusterapi.halted(obj, c, old, serving, recovered)
  local annotations = (obj.metadata or {}).annotations or {}
  if (obj.spec or {}).paused or annotations["cluster.x-k8s.io/paused"] or c.Paused.status == "True" then
    return conditions.suspended(c.Paused.status == "True" and c.Paused or {}, "reconciliation is paused")
  end
  if (obj.status or {}).phase == "Failed" and not recovered then
    return conditions.degraded({}, serving, old.failureMessage or old.failureReason or "its phase is Failed")
  end
end

function clusterapi.waiting(status)
  return conditions.progressing({}, status.phase and "its phase is " .. status.phase)
end

return clusterapi
