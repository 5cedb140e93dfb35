-- Crossplane's own kinds, and the managed resources of its providers.
local conditions = require("conditions")
local generic = require("generic")

local crossplane = {}

-- Kinds that only hold settings. No controller need ever report on them.
local function holdsSettings(obj)
  local kind = obj.kind
  if kind:find("ProviderConfig", 1, true) or kind:find("^Composition") then return true end
  local group = tostring(obj.apiVersion):match("^(%a+)%.crossplane%.io/")
  local builtIn = group == "pkg" or group == "apiextensions" or group == "secrets"
  return builtIn and (kind:find("Config$") or kind == "Lock") or kind == "StoreConfig"
end

-- A package is unhealthy until its pod is up, and its last revision runs until the next is unpacked.
local function package(c)
  local healthy = c.Healthy.status == "True"
  if c.Installed.status == "False" then
    if c.Installed.reason == "InactivePackageRevision" then return conditions.suspended(c.Installed) end
    local result = conditions.failing(c.Installed, healthy)
    -- Unpacking has a message only when it failed.
    result.waiting = (c.Installed.message or "") == ""
    return result
  end
  return healthy and conditions.healthy(c.Healthy) or conditions.starting(c.Healthy, false)
end

-- The conditions of the other kinds that have no Ready. Each is good when True.
local others = {"Established", "RevisionHealthy", "RuntimeHealthy", "Healthy", "ValidPipeline", "Resolved", "Scheduling", "Watching"}

function crossplane.health(obj)
  local c = conditions.of(obj.status)
  if c.Succeeded.status then return conditions.judge(c.Succeeded, conditions.refused, false) end
  local result = generic.judge(obj)
  if result then return result end
  if c.Installed.status then return package(c) end
  local wanted = obj.spec or {}
  local inactive = c.Established.reason == "InactiveManagedResource"
  if inactive and wanted.state == "Active" then return conditions.progressing({}, "it is being activated") end
  if inactive or wanted.desiredState == "Inactive" then return conditions.suspended(c.Established, "it is inactive") end
  for _, name in ipairs(others) do
    local condition = c[name]
    if condition.status and condition.status ~= "True" then return conditions.judge(condition, conditions.failing, false) end
    if condition.status then result = conditions.healthy(condition) end
  end
  if result or holdsSettings(obj) then return result or {status = "Healthy"} end
  if c.LastAsyncOperation.status == "False" then return conditions.failing(c.LastAsyncOperation, false) end
  return conditions.progressing(c.Ready)
end

return crossplane
