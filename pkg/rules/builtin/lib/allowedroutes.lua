-- Which routes a listener admits, by its protocol and its allowedRoutes.
local group = "gateway.networking.k8s.io"

local byProtocol = {
  HTTP = {"HTTPRoute", "GRPCRoute"}, HTTPS = {"HTTPRoute", "GRPCRoute"},
  TLS = {"TLSRoute"}, TCP = {"TCPRoute"}, UDP = {"UDPRoute"},
}
local standard = {HTTPRoute = true, GRPCRoute = true, TLSRoute = true, TCPRoute = true, UDPRoute = true}

local function qualified(kind)
  return (kind.kind or "") .. "." .. (kind.group or group)
end

-- kinds gives nil for an implementation's own protocol, which may carry anything.
local function kinds(listener, supported)
  local carried, list = {}, {}
  local function carry(name)
    if not carried[name] then carried[name], list[#list + 1] = true, name end
  end
  local known = byProtocol[listener.protocol or ""]
  for _, kind in ipairs(known or {}) do carry(kind .. "." .. group) end
  if listener.protocol == "TLS" and (listener.tls or {}).mode ~= "Passthrough" then carry("TCPRoute." .. group) end
  for _, kind in ipairs(supported or {}) do carry(qualified(kind)) end

  local asked = (listener.allowedRoutes or {}).kinds or {}
  if #asked == 0 then return known and list end
  local allowed = {}
  for _, kind in ipairs(asked) do
    if not known or not standard[kind.kind or ""] or carried[qualified(kind)] then allowed[#allowed + 1] = qualified(kind) end
  end
  return allowed
end

local function selectorText(selector)
  local terms = {}
  for key, value in pairs(selector.matchLabels or {}) do terms[#terms + 1] = key .. "=" .. value end
  table.sort(terms)
  for _, term in ipairs(selector.matchExpressions or {}) do
    local key, operator = term.key or "", term.operator or ""
    if operator == "Exists" then
      terms[#terms + 1] = key
    elseif operator == "DoesNotExist" then
      terms[#terms + 1] = "!" .. key
    else
      terms[#terms + 1] = key .. " " .. string.lower(operator) .. " (" .. table.concat(term.values or {}, ",") .. ")"
    end
  end
  return table.concat(terms, ",")
end

local allowedroutes = {}

-- admits takes the kinds that the controller says the listener supports, if it has said.
function allowedroutes.admits(obj, listener, supported)
  local namespaces = (listener.allowedRoutes or {}).namespaces or {}
  local admits, from = {kinds = kinds(listener, supported)}, namespaces.from or "Same"
  if from == "Same" then
    admits.namespace = (obj.metadata or {}).namespace
  elseif from == "Selector" then
    admits.namespaceSelector = selectorText(namespaces.selector or {})
  end
  return admits
end

return allowedroutes
