-- Reads what the statuses of most controllers have in common, for kinds with no rule of their own.
local conditions = require("conditions")

local conventions = {}

local readyCounts = {"readyReplicas", "availableReplicas", "numberReady", "numberAvailable", "readyInstances", "availableNodes", "ready"}
local badWhenTrue = {"Stalled", "Failed", "Degraded", "Error", "ErrorOccurred", "HasErrors", "ReconcileError"}
local badWhenFalse = {"LastAsyncOperation", "Synced", "Reconciled", "ReconcileSuccess"}
local errorWords = {"Err", "Fail", "Invalid", "Exceeded", "BackOff"}
local startWords = {"Creating", "Pending", "Progress", "Provisioning", "Reconciling", "Initiali", "Installing", "Deploying", "Starting", "Updating", "Waiting", "NoPodReady", "MinimumReplicasUnavailable"}

local function reasonHas(condition, words)
  for _, word in ipairs(words) do
    if tostring(condition.reason):find(word, 1, true) then return true end
  end
  return false
end

-- readyCount returns the highest count of ready pods in a status, if it has one.
local function readyCount(status)
  local highest
  for _, field in ipairs(readyCounts) do
    if type(status[field]) == "number" then highest = math.max(highest or 0, status[field]) end
  end
  return highest
end

local function reportedError(c, ready)
  for _, name in ipairs(badWhenTrue) do
    if c[name].status == "True" then return c[name] end
  end
  for _, name in ipairs(badWhenFalse) do
    if c[name].status == "False" and not reasonHas(c[name], startWords) then return c[name] end
  end
  if ready.status ~= "True" and reasonHas(ready, errorWords) then return ready end
end

-- read sums up a status:
--   c           its conditions by type
--   ready       Ready, or else Available
--   problem     the condition that reports an error, if one does
--   readyCount  the number of ready pods, if it tells
--   serving     whether it shows a sign of service; a count outweighs the conditions
--   starting    whether its reason is a step on the way up, and no error is reported
function conventions.read(obj)
  local status = type(obj.status) == "table" and obj.status or {}
  local c = conditions.of(status)
  local ready = c.Ready.status and c.Ready or c.Available
  local signs = {c = c, ready = ready, problem = reportedError(c, ready), readyCount = readyCount(status)}
  signs.starting = not signs.problem and reasonHas(ready, startWords)
  if signs.readyCount then
    signs.serving = signs.readyCount > 0
  else
    signs.serving = ready.status == "True" or c.Available.status == "True" or c.PartiallyReady.status == "True"
      or status.ready == true or status.ready == "True"
  end
  return signs
end

return conventions
