-- Weighs the verdicts of Argo CD's scripts, which ask whether the newest spec was applied and not
-- whether the object can be used.
local conditions = require("conditions")
local conventions = require("conventions")

local catalogue = {}

-- The kinds that run once, and are not tried again after they fail, have names that end so.
local runs = {"Run", "Job", "Experiment", "Analysis", "Evaluation", "Task", "Backup", "SparkApplication"}

local function runsOnce(kind)
  if kind:find("Cron", 1, true) or kind == "ScaledJob" then return false end
  for _, ending in ipairs(runs) do
    if kind:sub(-#ending) == ending then return true end
  end
  return false
end

-- degraded is the verdict on an object that its script calls Degraded.
function catalogue.degraded(obj)
  local signs = conventions.read(obj)
  local c = signs.c
  local evidence = signs.ready.status ~= "True" and signs.ready.status and signs.ready or signs.problem or {}
  local message = evidence.status and conditions.explain(signs.problem or evidence) or "its controller reports a failure"
  if runsOnce(obj.kind) then return conditions.refused(evidence, false, message) end
  if signs.serving then return conditions.degraded(evidence, true, message) end
  local invalid = c.Accepted.status == "False" and tostring(c.Accepted.reason):find("^Invalid")
  if invalid or c.Stalled.status == "True" or c.Failed.status == "True" then return conditions.refused(evidence, false, message) end
  if signs.starting then return conditions.starting(evidence, false, message) end
  if next(c) or signs.readyCount then return conditions.failing(evidence, false, message) end
  -- With neither conditions nor counts, there is nothing to set against the script.
  return conditions.degraded(evidence, false, message)
end

-- progressing is the verdict on an object that its script calls Progressing.
function catalogue.progressing(obj)
  local problem = conventions.read(obj).problem
  return {status = "Progressing", message = problem and conditions.explain(problem), waiting = not problem}
end

return catalogue
