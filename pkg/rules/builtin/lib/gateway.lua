-- Gateway and ListenerSet, listener by listener.
local conditions = require("conditions")
local gatewayapi = require("gatewayapi")

local refused, severity = gatewayapi.refused, gatewayapi.severity

local gateway = {}

local needsPerson = {Invalid = true, AddressNotUsable = true}
-- A Gateway without a load balancer's address may still be reached by a node port or from inside.
local mayBeServing = {AddressNotAssigned = true, NoResources = true}

local function programmed(condition)
  if not refused(condition) then return conditions.judge(condition, conditions.progressing) end
  local reason = condition.reason or ""
  if needsPerson[reason] then return conditions.degraded(condition) end
  return conditions.failing(condition, mayBeServing[reason])
end

local function progress(c)
  if c.Accepted.status and c.Accepted.status ~= "True" then return gatewayapi.accepted(c) end
  if c.Accepted.status and not c.Programmed.status then
    return conditions.progressing(c.Accepted, "accepted, but not yet programmed")
  end
  return programmed(c.Programmed)
end

local function judgeWhole(c)
  local verdict = progress(c)
  -- ListenersNotResolved follows any one listener, so it says nothing of the others.
  if verdict.status == "Healthy" and refused(c.ResolvedRefs) and c.ResolvedRefs.reason ~= "ListenersNotResolved" then
    return conditions.degraded(c.ResolvedRefs, true)
  end
  return verdict
end

local function judgeListener(listener, c)
  if c.Conflicted.status == "True" then return conditions.degraded(c.Conflicted) end
  if refused(c.ResolvedRefs) then
    local certificates = listener.tls and listener.tls.certificateRefs
    local partial = c.ResolvedRefs.reason == "InvalidRouteKinds" or (certificates and #certificates > 1)
    return conditions.degraded(c.ResolvedRefs, partial and c.Programmed.status == "True" and not refused(c.Accepted))
  end
  if not (c.Accepted.status or c.Programmed.status) then return conditions.progressing(c.Accepted) end
  if c.Accepted.status == "True" and not c.Programmed.status then return conditions.healthy(c.Accepted) end
  return progress(c)
end

local function copy(verdict)
  return {
    status = verdict.status, message = verdict.message, since = verdict.since,
    degradedAfter = verdict.degradedAfter, serving = verdict.serving,
  }
end

function gateway.health(obj)
  local c = conditions.of(obj.status)
  local whole = judgeWhole(c)
  -- The engine deals with a status that is stale as a whole; here only listeners that lag behind it.
  local observed = conditions.generation(c) or (obj.metadata or {}).generation or 0
  local reported = {}
  for _, entry in ipairs((obj.status or {}).listeners or {}) do
    reported[entry.name or ""] = conditions.of(entry)
  end

  local parts, ownFault = {}, false
  for i, listener in ipairs((obj.spec or {}).listeners or {}) do
    local own = reported[listener.name or ""]
    local part
    if own and (conditions.generation(own) or observed) >= observed then
      part = judgeListener(listener, own)
    elseif next(reported) then
      part = gatewayapi.outdated(observed)
    end
    -- Of two equal failures, the listener's own is the more exact; of two waits, the Gateway's.
    if not part or severity(whole) > severity(part) or (whole.status == "Progressing" and severity(whole) == severity(part)) then
      part = copy(whole)
    elseif part.status == "Healthy" then
      part.since = conditions.later(part.since, whole.since)
    end
    ownFault = ownFault or severity(part) > severity(whole)
    part.type, part.name, part.port, part.hostname = "listener", listener.name, listener.port, listener.hostname
    parts[i] = part
  end

  local verdict = ownFault and gatewayapi.summarise("listener", parts) or whole
  verdict.parts = parts
  return verdict
end

return gateway
