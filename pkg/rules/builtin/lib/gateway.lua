-- Gateway and ListenerSet, listener by listener.
local allowedroutes = require("allowedroutes")
local conditions = require("conditions")
local gatewayapi = require("gatewayapi")

local explainedBy = conditions.explainedBy
local refused, severity = gatewayapi.refused, gatewayapi.severity

local gateway = {}

local refusedForGood = {Invalid = true, InvalidParameters = true, UnsupportedAddress = true}
local refusedByParent = {NotAllowed = true, ParentNotAccepted = true}
local aboutListeners = {ListenersNotValid = true, ListenersNotResolved = true}

-- judgeAccepted judges an Accepted that is not True. Signs of service outweigh a refusal for good
-- only together: an address, and a programmed listener.
local function judgeAccepted(accepted, signs)
  local reason, verdict = accepted.reason or "", nil
  if not refused(accepted) then
    verdict = conditions.progressing(accepted)
  elseif refusedForGood[reason] then
    verdict = conditions.refused(accepted, signs.address and signs.programmed)
  elseif refusedByParent[reason] then
    verdict = conditions.degraded(accepted)
  else
    -- Cilium reports one failed write in this way, and tries again.
    verdict = conditions.failing(accepted, signs.address or signs.programmed)
  end
  return explainedBy(verdict, "class", "parent")
end

-- judgeProgrammed judges a Programmed that is not True.
local function judgeProgrammed(programmed, signs)
  local reason, verdict = programmed.reason, nil
  if reason == "ParentNotProgrammed" then
    -- Only the Gateway tells whether anything serves, so this wait takes its failure.
    return explainedBy(conditions.progressing(programmed), "parent")
  elseif not refused(programmed) then
    verdict = conditions.progressing(programmed)
  elseif reason == "AddressNotAssigned" then
    -- It may still be reached by a node port or from inside.
    verdict = conditions.starting(programmed, true)
  elseif reason == "NoResources" then
    -- Listeners stay programmed while there is no proxy.
    verdict = conditions.starting(programmed, false)
  elseif reason == "AddressNotUsable" then
    -- Istio and Envoy Gateway say this until the proxy's Service exists.
    verdict = conditions.starting(programmed, signs.address)
  else
    -- A proxy that rejects a configuration keeps the last one.
    verdict = conditions.failing(programmed, signs.address or signs.programmed)
  end
  return explainedBy(verdict)
end

-- judgeShared gives the verdict of the Gateway's own conditions. With blameListeners, it leaves out
-- those that only repeat that some listener is broken.
local function judgeShared(c, signs, blameListeners)
  local verdict = conditions.healthy(c.Programmed)
  local function consider(condition, judge)
    if not condition.status or condition.status == "True" then return end
    local repeats = aboutListeners[condition.reason or ""]
    if blameListeners and (repeats or condition.type == "Programmed" and condition.reason == "Invalid") then return end
    local found = repeats and refused(condition)
      and explainedBy(conditions.degraded(condition, signs.programmed), "certificate") or judge(condition, signs)
    if severity(found) > severity(verdict) then verdict = found end
  end

  consider(c.Accepted, judgeAccepted)
  -- What is refused is not programmed either, which says no more.
  if verdict.status ~= "Degraded" or c.Programmed.reason == "NoResources" then consider(c.Programmed, judgeProgrammed) end
  if verdict.status ~= "Healthy" then return verdict end
  if not (c.Accepted.status or c.Programmed.status) then return judgeAccepted(c.Accepted, signs) end
  if c.Accepted.status == "True" and not c.Programmed.status then
    return explainedBy(conditions.progressing(c.Accepted, "accepted, but not yet programmed"))
  end
  if refused(c.ResolvedRefs) and not aboutListeners[c.ResolvedRefs.reason or ""] then
    return explainedBy(conditions.degraded(c.ResolvedRefs, true), "certificate")
  end
  return verdict
end

-- awaitsIssuer says whether cert-manager is asked to write a listener's Secret. It passes over a
-- listener with no hostname, with a Secret in another namespace, or that it is told to ignore.
local function awaitsIssuer(obj, listener)
  local metadata = obj.metadata or {}
  local annotations = metadata.annotations or {}
  local asked = annotations["cert-manager.io/issuer"] or annotations["cert-manager.io/cluster-issuer"]
    or annotations["kubernetes.io/tls-acme"] == "true"
    -- A ListenerSet inherits the annotation of its Gateway, which cannot be seen from here.
    or obj.kind == "ListenerSet"
  for _, ref in ipairs((listener.tls or {}).certificateRefs or {}) do
    if (ref.namespace or metadata.namespace) ~= metadata.namespace then return false end
  end
  for ignored in string.gmatch(annotations["cert-manager.io/ignore-tls-listeners"] or "", "[^, ]+") do
    if ignored == listener.name then return false end
  end
  return asked and listener.hostname ~= nil
end

local function judgeUnresolved(obj, listener, c)
  local reason = c.ResolvedRefs.reason
  local partial = reason == "InvalidRouteKinds" or #((listener.tls or {}).certificateRefs or {}) > 1
  local verdict = conditions.degraded(c.ResolvedRefs, partial and c.Programmed.status == "True" and not refused(c.Accepted))
  if reason == "InvalidRouteKinds" then return explainedBy(verdict) end
  -- Helm writes a ReferenceGrant after the Gateway and the routes of its release.
  verdict.transient = reason == "RefNotPermitted" or reason == "InvalidCertificateRef" and awaitsIssuer(obj, listener)
  return explainedBy(verdict, "certificate")
end

-- judgeFault gives the verdict on a listener that is itself broken, and else nil.
local function judgeFault(obj, listener, c, shared)
  if c.Conflicted.status == "True" then
    return explainedBy(conditions.degraded(c.Conflicted, c.Programmed.status == "True" and not refused(c.Accepted)))
  end
  -- A certificate on its way does not mend a listener that is refused for its port or protocol.
  local hopeless = c.Accepted.reason == "PortUnavailable" or c.Accepted.reason == "UnsupportedProtocol"
  if refused(c.ResolvedRefs) and not hopeless then return judgeUnresolved(obj, listener, c) end
  if refused(c.Accepted) then return explainedBy(conditions.degraded(c.Accepted)) end
  -- NGINX marks the Gateway and every listener Invalid after a failed reload.
  if refused(c.Programmed) and c.Programmed.reason == "Invalid" and shared.Programmed.reason ~= "Invalid" then
    return explainedBy(conditions.degraded(c.Programmed), "certificate")
  end
end

-- judgeProgress gives the verdict on a listener with no fault of its own.
local function judgeProgress(c, address)
  if c.Accepted.status ~= "True" and (c.Accepted.status or not c.Programmed.status) then
    return explainedBy(conditions.progressing(c.Accepted))
  end
  if not c.Programmed.status then return conditions.healthy(c.Accepted) end
  if c.Programmed.status == "True" then return conditions.healthy(c.Programmed) end
  return judgeProgrammed(c.Programmed, {address = address})
end

-- Of two equal failures, the listener's own is the more exact; of two waits, the Gateway's.
local function outweighs(shared, own)
  if severity(shared) ~= severity(own) then return severity(shared) > severity(own) end
  return shared.status == "Progressing" or shared.final
end

function gateway.health(obj)
  local status, listeners = obj.status or {}, (obj.spec or {}).listeners or {}
  local c, address = conditions.of(status), (status.addresses or {})[1] ~= nil
  -- The engine deals with a status that is stale as a whole; here only listeners that lag behind it.
  local observed = conditions.generation(c) or (obj.metadata or {}).generation or 0
  local reported, supported = {}, {}
  for _, entry in ipairs(status.listeners or {}) do
    reported[entry.name or ""] = conditions.of(entry)
    local current = (conditions.generation(reported[entry.name or ""]) or observed) >= ((obj.metadata or {}).generation or 0)
    if current then supported[entry.name or ""] = entry.supportedKinds end
  end

  local owns, programmed, anyFault = {}, {}, false
  for i, listener in ipairs(listeners) do
    local own = reported[listener.name or ""]
    if own and own.Programmed.status == "True" then programmed[i] = true end
    if own and (conditions.generation(own) or observed) >= observed then
      local fault = judgeFault(obj, listener, own, c)
      owns[i], anyFault = fault or judgeProgress(own, address), anyFault or fault ~= nil
    elseif next(reported) then
      owns[i] = gatewayapi.outdated(observed)
    end
  end

  local whole = judgeShared(c, {address = address, programmed = next(programmed) ~= nil}, anyFault)
  local parts, ownFault = {}, false
  for i, listener in ipairs(listeners) do
    local part, shared = owns[i], judgeShared(c, {address = address, programmed = programmed[i]}, anyFault)
    if not part or outweighs(shared, part) then
      part = shared
    elseif part.status == "Healthy" then
      part.since = conditions.later(part.since, shared.since)
    end
    ownFault = ownFault or severity(part) > severity(whole)
    part.type, part.name, part.port, part.hostname = "listener", listener.name, listener.port, listener.hostname
    part.admits = allowedroutes.admits(obj, listener, supported[listener.name or ""])
    parts[i] = part
  end

  local verdict = ownFault and gatewayapi.summarise("listener", parts) or whole
  verdict.parts = parts
  return verdict
end

return gateway
