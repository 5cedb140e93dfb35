local conditions = require("conditions")

local spec, status = obj.spec or {}, obj.status or {}
local ready, synced = conditions.of(status).Ready, status.syncedResourceVersion or ""

-- These are synced once, and never again for a new spec.
local function syncsOnce()
  if spec.refreshPolicy == "CreatedOnce" or (spec.target or {}).immutable then return true end
  return spec.refreshPolicy ~= "OnChange" and spec.refreshInterval ~= nil and not tostring(spec.refreshInterval):find("[1-9]")
end

if ready.status == "False" then
  -- A failed refresh leaves the Secret as the last sync wrote it.
  return conditions.explainedBy(conditions.retrying(ready, synced ~= ""), "store")
end
local verdict = conditions.judge(ready)
-- It calls itself Ready after it has deleted the Secret, whose source is gone.
if ready.reason == "SecretDeleted" then verdict = conditions.explainedBy(conditions.retrying(ready)) end
if not syncsOnce() then verdict.observedGeneration = tonumber(synced:match("^(%d+)%-") or "") end
return verdict
