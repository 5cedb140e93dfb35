-- The applications that Elastic Cloud on Kubernetes runs beside Elasticsearch.
local conditions = require("conditions")

local elastic = {}

local associations = {"associationStatus", "elasticsearchAssociationStatus", "kibanaAssociationStatus"}

function elastic.health(obj)
  local status = obj.status or {}
  local available = status.availableNodes or 0
  local serving = available > 0 or status.health == "green" or status.health == "yellow"
  for _, field in ipairs(associations) do
    if status[field] == "Failed" then return conditions.failing({}, serving, "its " .. field .. " is Failed") end
  end
  if status.health == "green" then return {status = "Healthy"} end
  if not status.health then return conditions.progressing({}) end
  -- Every new application is red until its pods are ready.
  return conditions.starting({}, serving, "its health is " .. status.health .. "; available pods: " .. available)
end

return elastic
