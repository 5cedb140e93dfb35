-- The kinds of Knative Serving. Ready sums up every condition that counts.
local conditions = require("conditions")

local knative = {}

-- cause returns Ready, or if that is silent, the condition that it took its status from.
local function cause(c)
  if (c.Ready.message or "") ~= "" then return c.Ready end
  local found
  for _, other in pairs(c) do
    local counts = (other.severity or "") == "" and other.status == c.Ready.status and (other.message or "") ~= ""
    if counts and (not found or other.type < found.type) then found = other end
  end
  return found or c.Ready
end

-- health judges by Ready. onFalse takes the status, its conditions and the message.
function knative.health(obj, onFalse)
  local status = obj.status or {}
  local c = conditions.of(status)
  if (obj.metadata or {}).generation and not status.observedGeneration then return conditions.progressing({}) end
  if c.Ready.status == "True" then return conditions.healthy(c.Ready) end
  local message = conditions.explain(cause(c))
  if c.Ready.status == "False" then return onFalse(status, c, message) end
  return conditions.progressing(c.Ready, message)
end

-- servingIf judges a kind that can serve although it failed, given the test of that. A new one fails
-- for as long as what it names is absent, or its first pod waits for a node.
function knative.servingIf(obj, serves)
  return knative.health(obj, function(status, c, message) return conditions.retrying(c.Ready, serves(status, c), message) end)
end

-- hasWorkingRevision says whether a Configuration's failure spares the last revision that was ready.
function knative.hasWorkingRevision(status, failure)
  local ready = status.latestReadyRevisionName or ""
  if ready == "" or failure.reason == "RevisionDeleted" then return false end
  if ready ~= status.latestCreatedRevisionName then return true end
  -- Either that revision has failed since, or the next could not be created. The reason is the same.
  if tostring(failure.message):find('Revision "' .. ready .. '" failed', 1, true) then return false end
  return (tonumber(ready:match("%-0*(%d+)$") or "") or 1) < (status.observedGeneration or 1)
end

return knative
