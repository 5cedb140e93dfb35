-- The kinds of Flux.
local conditions = require("conditions")

local flux = {}

-- Flux waits for these after admission, by design.
local waiting = {DependencyNotReady = true, ArtifactFailed = true, SourceNotReady = true, Progressing = true}

local function judge(obj, c, serving, onFalse)
  if (obj.spec or {}).suspend then return {status = "Suspended", message = "reconciliation is suspended"} end
  local deciding = c.Ready
  if c.Stalled.status == "True" then
    deciding, onFalse = c.Stalled, conditions.degraded
  elseif c.Ready.status ~= "False" or waiting[c.Ready.reason or ""] then
    return conditions.judge(c.Ready, conditions.progressing)
  end
  local verdict = onFalse(deciding, serving)
  -- Reconciling takes up a new generation while the old failure still stands.
  verdict.observedGeneration = deciding.observedGeneration
  return verdict
end

-- source judges a kind that makes an artifact. Its users go on with the last one.
function flux.source(obj)
  local serving = (obj.status or {}).artifact ~= nil
  return judge(obj, conditions.of(obj.status), serving, serving and conditions.degraded or conditions.failing)
end

-- applier judges a Kustomization or HelmRelease. A failure gets no grace, because each retry
-- passes through Ready=Unknown and would start it again.
function flux.applier(obj, serves)
  local c = conditions.of(obj.status)
  return judge(obj, c, serves(obj.status or {}, c), conditions.degraded)
end

return flux
