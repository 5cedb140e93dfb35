local status = obj.status or {}
local ready = (status.conditions or {})[1]
if not ready or not status.validUntil then
  return {status = "Unknown", message = "it has not been polled"}
end
if ready.status ~= "True" then
  return {status = "Unknown", message = ready.message or "its last poll failed"}
end

local function judge(summary)
  local count, names = summary.count or 0, summary.series or {}
  if count == 0 then return {status = "Healthy", since = summary.since} end
  local message = table.concat(names, ", ")
  if count > #names then message = message .. " (" .. count .. " series)" end
  return {status = "Degraded", message = message, since = summary.since}
end

local verdict = judge(status)
verdict.later = {{status = "Unknown", message = "it has not been polled for three intervals", since = status.validUntil}}
for _, summary in ipairs(status.parts or {}) do
  local part = judge(summary)
  part.type, part.name = "part", (summary.name or "") ~= "" and summary.name or "(none)"
  verdict.parts = verdict.parts or {}
  table.insert(verdict.parts, part)
end
return verdict
