-- Reads status conditions, and makes verdicts of them.
local conditions = {}

-- How long a failure that may clear unaided is given.
conditions.grace = "10m"

local absent = {}
local absentByDefault = {__index = function() return absent end}

-- Past the time, the fields only break ties, so that the order of the list never matters.
local precedence = {"lastTransitionTime", "observedGeneration", "status", "reason", "message"}

local function supersedes(a, b)
  for _, field in ipairs(precedence) do
    local x, y = a[field], b[field]
    if type(x) ~= "number" or type(y) ~= "number" then
      x, y = tostring(x or ""), tostring(y or "")
    end
    if x ~= y then return x > y end
  end
  return false
end

-- of returns the conditions of a status by type, the newer of two. A type that is not there reads
-- as an empty table, so c.Ready.status is always safe.
function conditions.of(status)
  local byType = {}
  local list = type(status) == "table" and status.conditions
  if type(list) == "table" then
    for i = 1, #list do
      local condition = list[i]
      local name = type(condition) == "table" and condition.type
      if name and (not byType[name] or supersedes(condition, byType[name])) then
        byType[name] = condition
      end
    end
  end
  return setmetatable(byType, absentByDefault)
end

-- generation returns the newest observedGeneration among conditions, if one has it.
function conditions.generation(byType)
  local newest
  for _, condition in pairs(byType) do
    local generation = condition.observedGeneration
    if generation and (not newest or generation > newest) then newest = generation end
  end
  return newest
end

-- later returns the later of two times. The API writes them in UTC, so they sort as text.
function conditions.later(a, b)
  if not a or (b and b > a) then return b end
  return a
end

-- explain prefers the controller's own words.
function conditions.explain(condition)
  if type(condition.message) == "string" and condition.message ~= "" then return condition.message end
  if not condition.status then return "its controller has not reported on it yet" end
  local text = condition.type .. " is " .. tostring(condition.status)
  local reason = condition.reason
  if type(reason) == "string" and reason ~= "" and reason ~= condition.type then
    return text .. " (" .. reason .. ")"
  end
  return text
end

local function verdict(status, condition, message)
  return {status = status, message = message or conditions.explain(condition), since = condition.lastTransitionTime}
end

function conditions.healthy(condition, message)
  return verdict("Healthy", condition, message or "")
end

function conditions.progressing(condition, message)
  return verdict("Progressing", condition, message)
end

function conditions.suspended(condition, message)
  return verdict("Suspended", condition, message)
end

function conditions.degraded(condition, serving, message)
  local result = verdict("Degraded", condition, message)
  result.serving = serving
  return result
end

-- failing is for a failure that may clear unaided: Progressing at first, Degraded if it lasts.
function conditions.failing(condition, serving, message)
  local result = verdict("Progressing", condition, message)
  result.degradedAfter, result.serving = conditions.grace, serving
  return result
end

-- starting is for a state that an object passes through on its way up, with no error reported. It
-- is silent at first, and Degraded if it lasts.
function conditions.starting(condition, serving, message)
  local result = conditions.failing(condition, serving, message)
  result.waiting = true
  return result
end

-- refused is for a failure that only a person can mend, so that it counts at once.
function conditions.refused(condition, serving, message)
  local result = conditions.degraded(condition, serving, message)
  result.final = true
  return result
end

-- explainedBy names the references whose targets may explain a verdict. With no name, none may.
function conditions.explainedBy(result, ...)
  result.explainedBy = {...}
  return result
end

-- judge gives the verdict of a condition that is good when True. onFalse is degraded or failing.
function conditions.judge(condition, onFalse, serving)
  if condition.status == "True" then return conditions.healthy(condition) end
  if condition.status == "False" then return onFalse(condition, serving) end
  return conditions.progressing(condition)
end

-- retrying is for an error that counts at once, except while the object is new or just changed:
-- what it lacks may be applied a moment later. What still serves is impaired from the start.
function conditions.retrying(condition, serving, message)
  local result = conditions.degraded(condition, serving, message)
  result.transient, result.waiting = not serving, false
  return result
end

-- sinceStatusWrite is for a verdict that may have begun with no condition changing.
function conditions.sinceStatusWrite(result)
  result.sinceStatusWrite = true
  return result
end

return conditions
