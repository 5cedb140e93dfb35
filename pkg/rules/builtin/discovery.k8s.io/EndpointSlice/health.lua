local conditions = require("conditions")

local since = ((obj.metadata or {}).annotations or {})["endpoints.kubernetes.io/last-change-trigger-time"]
local endpoints = obj.endpoints or {}
if not endpoints[1] then
  return {status = "Progressing", message = "it has no endpoints", since = since, provisional = true, idle = true, outage = true}
end

local serving = false
for _, endpoint in ipairs(endpoints) do
  local state = endpoint.conditions or {}
  -- The API says to read an absent "ready" as true.
  if state.ready ~= false then return {status = "Healthy", since = since} end
  -- With none ready, proxies fall back on terminating endpoints that still serve.
  serving = serving or state.serving
end
local message = #endpoints == 1 and "its only endpoint is not ready" or "none of its " .. #endpoints .. " endpoints is ready"
local verdict = conditions.starting({lastTransitionTime = since}, serving, message)
verdict.idle, verdict.outage = true, true
return conditions.explainedBy(verdict, "workload")
