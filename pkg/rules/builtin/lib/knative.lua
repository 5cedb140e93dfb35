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

-- health takes, for kinds that can serve although they failed, the test of that.
function knative.health(obj, serves)
  local status = obj.status or {}
  local c = conditions.of(status)
  if (obj.metadata or {}).generation and not status.observedGeneration then return conditions.progressing({}) end
  if c.Ready.status == "True" then return conditions.healthy(c.Ready) end
  local message = conditions.explain(cause(c))
  if c.Ready.status == "False" then return conditions.degraded(c.Ready, serves and serves(status, c), message) end
  return conditions.progressing(c.Ready, message)
end

-- A failure is about the newest revision; traffic stays with the last one that was ready.
function knative.hasOlderRevision(status)
  local ready = status.latestReadyRevisionName or ""
  return ready ~= "" and ready ~= status.latestCreatedRevisionName
end

return knative
