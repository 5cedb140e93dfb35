-- The kinds of Flux.
local conditions = require("conditions")

local flux = {}

-- Flux waits for these after admission, by design.
local waiting = {DependencyNotReady = true, ArtifactFailed = true, SourceNotReady = true, Progressing = true}

local function waits(ready)
  -- ArtifactFailed is also the reason for a path that the artifact lacks, which no wait mends.
  return waiting[ready.reason or ""] and not tostring(ready.message):find("path not found", 1, true)
end

local function judge(obj, c, serving, onFalse)
  if (obj.spec or {}).suspend then return {status = "Suspended", message = "reconciliation is suspended"} end
  local deciding = c.Ready
  if c.Stalled.status == "True" then
    deciding, onFalse = c.Stalled, conditions.degraded
  elseif c.Ready.status ~= "False" or waits(c.Ready) then
    return conditions.judge(c.Ready, conditions.progressing)
  elseif c.Ready.reason == "NoSourceArtifact" then
    onFalse = conditions.starting
  end
  -- It got as far as its own work, so neither its source nor a dependency is the cause.
  local verdict = conditions.explainedBy(onFalse(deciding, serving))
  -- Reconciling takes up a new generation while the old failure still stands.
  verdict.observedGeneration = deciding.observedGeneration
  return verdict
end

-- source judges a kind that makes an artifact. Its users go on with the last one.
function flux.source(obj)
  local serving = (obj.status or {}).artifact ~= nil
  return judge(obj, conditions.of(obj.status), serving, serving and conditions.degraded or conditions.failing)
end

-- repeats says whether a run is under way for a generation that has been through one already. The
-- top-level observedGeneration stays behind until a run succeeds or stalls.
function flux.repeats(obj, c)
  local observed = (obj.status or {}).observedGeneration
  return c.Ready.status == "Unknown" and c.Reconciling.reason == "Progressing" and c.Stalled.status ~= "True"
    and not (obj.spec or {}).suspend and observed ~= nil and observed == c.Ready.observedGeneration
end

-- applier judges a Kustomization or HelmRelease. The grace runs from its creation or change, not
-- from the failure: each retry passes through Ready=Unknown and would start it again.
function flux.applier(obj, serves)
  local c = conditions.of(obj.status)
  return judge(obj, c, serves(obj.status or {}, c), conditions.retrying)
end

return flux
