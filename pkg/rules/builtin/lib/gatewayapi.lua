-- What the kinds of Gateway API have in common.
local conditions = require("conditions")

local gatewayapi = {}

local waiting = {Pending = true, NotReconciled = true, Waiting = true}

-- refused says whether a condition is False for a reason other than "not yet".
function gatewayapi.refused(condition)
  return condition.status == "False" and not waiting[condition.reason or ""]
end

function gatewayapi.outdated(generation)
  local message = string.format("its controller has not yet reported on generation %d", generation)
  return {status = "Progressing", message = message, explainedBy = {}}
end

local function unusable(verdict)
  return (verdict.status == "Degraded" or verdict.degradedAfter) and not verdict.serving
end

-- severity ranks verdicts by what they come to if they last: the higher, the worse.
function gatewayapi.severity(verdict)
  if verdict.status == "Healthy" then return 0 end
  local rank = verdict.status == "Degraded" and 3 or verdict.degradedAfter and 2 or 1
  return unusable(verdict) and rank + 2 or rank
end

-- summarise gives the verdict on an object from those on its named pieces: that of the worst,
-- though the object serves while any piece may.
function gatewayapi.summarise(noun, pieces)
  local worst, since, serving = pieces[1], nil, false
  for _, piece in ipairs(pieces) do
    if gatewayapi.severity(piece) > gatewayapi.severity(worst) then worst = piece end
    serving = serving or not unusable(piece)
    since = conditions.later(since, piece.since)
  end
  if worst.status == "Healthy" then return {status = "Healthy", since = since} end
  return {
    status = worst.status,
    message = noun .. ' "' .. (worst.name or "") .. '": ' .. worst.message,
    -- A total failure began with that of the last piece.
    since = serving and worst.since or since,
    degradedAfter = worst.degradedAfter,
    serving = serving and gatewayapi.severity(worst) > 1,
    waiting = worst.waiting, final = worst.final, transient = worst.transient, explainedBy = worst.explainedBy,
  }
end

return gatewayapi
