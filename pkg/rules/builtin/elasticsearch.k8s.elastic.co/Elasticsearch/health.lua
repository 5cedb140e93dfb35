local conditions = require("conditions")

local status = obj.status or {}
local c, phase, health = conditions.of(status), status.phase, status.health
if not phase and not health then return conditions.progressing({}) end

-- Yellow lacks only replicas, as a single node always does. Red lacks some shards, and serves the rest.
local whole = health == "green" or health == "yellow"
local serving = whole or (status.availableNodes or 0) > 0
if phase == "Invalid" then
  return conditions.refused(c.ReconciliationComplete, serving, c.ReconciliationComplete.message or "its spec is invalid")
end
if not serving then return conditions.starting(c.ElasticsearchIsReachable, false, "no node is available") end
if phase == "Stalled" then return conditions.degraded(c.ReconciliationComplete, true, "the shutdown of a node has stalled") end
if health == "red" then return conditions.degraded({}, true, "its health is red: some primary shards are unassigned") end
if not whole then return conditions.starting(c.ElasticsearchIsReachable, true, "its operator cannot tell its health") end
if phase and phase ~= "Ready" then return conditions.progressing(c.ReconciliationComplete, "its phase is " .. phase) end
return conditions.healthy(c.ElasticsearchIsReachable)
