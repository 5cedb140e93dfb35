local conditions = require("conditions")

local status = obj.status or {}
local c = conditions.of(status)

-- Reverting a conflicting name leaves NamesAccepted False for ever, so the names themselves decide.
local function namesRefused()
  local wanted, accepted = (obj.spec or {}).names or {}, status.acceptedNames or {}
  for _, field in ipairs({"plural", "singular", "kind", "listKind"}) do
    if wanted[field] and wanted[field] ~= accepted[field] then return true end
  end
  for _, field in ipairs({"shortNames", "categories"}) do
    if table.concat(wanted[field] or {}, ",") ~= table.concat(accepted[field] or {}, ",") then return true end
  end
  return not status.acceptedNames
end

if c.Terminating.status == "True" then return conditions.progressing(c.Terminating) end
if c.NamesAccepted.status == "False" and namesRefused() then return conditions.refused(c.NamesAccepted) end
if c.Established.status ~= "True" then
  -- NotAccepted lingers for a moment after the names are accepted.
  local installing = c.Established.reason == "Installing"
    or (c.Established.reason == "NotAccepted" and c.NamesAccepted.status == "True")
  -- A new CRD may hold a placeholder until the CA is injected.
  if c.Established.reason == "InvalidCABundle" then return conditions.retrying(c.Established) end
  if c.Established.status == "False" and not installing then return conditions.degraded(c.Established) end
  return conditions.progressing(c.Established)
end
if c.NonStructuralSchema.status == "True" then return conditions.degraded(c.NonStructuralSchema, true) end
return conditions.healthy(c.Established)
