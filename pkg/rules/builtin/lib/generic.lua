-- The rule for kinds that no other rule knows. Crossplane's composites, in their owners' groups, are among them.
local conditions = require("conditions")
local conventions = require("conventions")

local generic = {}

-- judge returns nil for a status that tells nothing of readiness.
function generic.judge(obj)
  local signs = conventions.read(obj)
  local c, ready, problem = signs.c, signs.ready, signs.problem
  if c.Stalled.status == "True" then return conditions.refused(c.Stalled, signs.serving) end
  if c.Synced.reason == "ReconcilePaused" then return conditions.suspended(c.Synced, "reconciliation is paused") end
  if ready.status == "True" then
    local wanted = obj.status.replicas
    if signs.readyCount == 0 and type(wanted) == "number" and wanted > 0 then
      return conditions.starting({}, false, "no pod is ready")
    end
    return problem and conditions.degraded(problem, true) or conditions.healthy(ready)
  end
  if ready.status == "False" then
    -- The clock is that of Ready: an error's own restarts whenever its text changes.
    local verdict = signs.starting and conditions.starting or conditions.failing
    return verdict(ready, signs.serving, conditions.explain(problem or ready))
  end
  -- Crossplane sets no Ready on what it could not create.
  if c.Synced.reason == "ReconcileError" then return conditions.failing(c.Synced, signs.serving) end
  if not ready.status then return nil end
  local result = conditions.progressing(ready, conditions.explain(problem or ready))
  result.waiting = not problem
  return result
end

function generic.health(obj)
  return generic.judge(obj) or {status = "Healthy", message = "only its existence was checked", provisional = true}
end

return generic
