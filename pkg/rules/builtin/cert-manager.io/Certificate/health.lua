local conditions = require("conditions")

local status = obj.status or {}
local c = conditions.of(status)
local ready, issuing = c.Ready, c.Issuing

-- For any other reason, the Secret holds a usable certificate that only differs from the spec.
local unusable = {DoesNotExist = true, MissingData = true, InvalidKeyPair = true, InvalidCertificate = true, Expired = true}
local serving = ready.status == "True" or status.notAfter ~= nil and not unusable[ready.reason or ""]

local function judge()
  if issuing.status == "False" and issuing.reason ~= "Issued" and (status.lastFailureTime or issuing.reason == "Failed") then
    -- The next attempt is at least an hour away, whatever becomes of the issuer.
    local verdict = conditions.refused(issuing, serving)
    -- Ready has a controller of its own, which may see a corrected spec first.
    verdict.observedGeneration = issuing.observedGeneration
    return verdict
  end
  if ready.status ~= "False" then return conditions.judge(ready) end
  if ready.reason == "Expired" then return conditions.refused(ready) end
  -- DoesNotExist is the normal start, and may land before Issuing does.
  if issuing.status ~= "True" and ready.reason ~= "DoesNotExist" then return conditions.failing(ready, serving) end
  if serving then return conditions.starting(ready, true) end
  -- No deadline: it is the issuer's failure that ends this wait.
  return conditions.progressing(ready)
end

local verdict = conditions.explainedBy(judge(), "issuer")
if not serving then return verdict end

-- Ready stays True past both of these times.
local later = {}
if type(status.renewalTime) == "string" and verdict.status == "Healthy" then
  local due = {lastTransitionTime = status.renewalTime, message = "its renewal has been due since " .. status.renewalTime}
  table.insert(later, conditions.explainedBy(conditions.failing(due, true), "issuer"))
end
if type(status.notAfter) == "string" then
  local expiry = {lastTransitionTime = status.notAfter, message = "it expired at " .. status.notAfter}
  table.insert(later, conditions.explainedBy(conditions.refused(expiry), "issuer"))
end
verdict.later = later
return verdict
