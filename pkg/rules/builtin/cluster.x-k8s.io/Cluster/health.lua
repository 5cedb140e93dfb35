local clusterapi = require("clusterapi")
local conditions = require("conditions")

local status, c, oldConditions, old = clusterapi.read(obj)
local controlPlaneServes = c.ControlPlaneAvailable.status == "True" or oldConditions.ControlPlaneReady.status == "True"

-- In v1beta1, Ready covers the infrastructure and the control plane, never the workers.
local function bySeverity()
  local worst, rank = nil, 0
  for _, name in ipairs({"ControlPlaneReady", "InfrastructureReady", "Ready"}) do
    local condition = oldConditions[name]
    local severity = condition.status == "False" and (({Info = 1, Warning = 2, Error = 4})[condition.severity or ""] or 3) or 0
    if severity > rank then worst, rank = condition, severity end
  end
  if not worst then
    if oldConditions.Ready.status then return conditions.judge(oldConditions.Ready) end
    if status.controlPlaneReady and status.infrastructureReady then return {status = "Healthy"} end
    return clusterapi.waiting(status)
  end
  if worst.severity == "Error" then return conditions.retrying(worst, controlPlaneServes) end
  if worst.severity == "Info" then return conditions.progressing(worst) end
  -- Warning also marks a control plane that is scaling or rolling.
  local judge = (worst.reason or ""):find("Failed$") and conditions.failing or conditions.starting
  return judge(worst, controlPlaneServes or worst.severity == "Warning")
end

-- The conditions are False while a cluster is being built too; only initialization tells that from an outage.
local function controlPlane()
  local available, initialized = c.ControlPlaneAvailable, c.ControlPlaneInitialized
  if c.Available.status == "True" then return conditions.healthy(available.status and available or c.Available) end
  if not ((status.initialization or {}).controlPlaneInitialized or initialized.status == "True" or status.controlPlaneReady) then
    return conditions.progressing(initialized, "its control plane is not yet initialized")
  end
  if available.status == "False" then
    local neverUp = available.lastTransitionTime and available.lastTransitionTime < (initialized.lastTransitionTime or "")
    if neverUp then return conditions.starting(initialized, false, conditions.explain(available)) end
    return conditions.degraded(available)
  end
  -- Managed infrastructure reports itself unready during an ordinary update.
  if c.InfrastructureReady.status == "False" then return conditions.failing(c.InfrastructureReady, controlPlaneServes) end
  if available.status ~= "True" and c.RemoteConnectionProbe.status == "False" then
    return conditions.failing(c.RemoteConnectionProbe)
  end
  return conditions.judge(available)
end

local function judge()
  local recovered = oldConditions.Ready.status == "True" or c.Available.status == "True"
  local halted = clusterapi.halted(obj, c, old, controlPlaneServes, recovered)
  if halted then return halted end
  if c.Available.status or c.ControlPlaneAvailable.status then return controlPlane() end
  return bySeverity()
end

local part, whole = judge(), judge()
if part.status == "Healthy" and c.Available.status and c.Available.status ~= "True" then
  -- The rest, chiefly the workers, leaves the control plane serving.
  whole = conditions.judge(c.WorkersAvailable.status == "False" and c.WorkersAvailable or c.Available, conditions.starting, true)
elseif c.Available.status == "False" and not c.ControlPlaneAvailable.status and (status.initialization or {}).controlPlaneInitialized then
  whole = conditions.failing(c.Available)
end
part.name = "controlPlane"
whole.parts = {part}
return whole
