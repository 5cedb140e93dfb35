local conditions = require("conditions")

local result = require("percona").health(obj)
-- Its conditions are about other things, such as backups, so the last write is the best clock.
if result.degradedAfter then
  for _, write in ipairs((obj.metadata or {}).managedFields or {}) do
    if write.subresource == "status" then result.since = conditions.later(result.since, write.time) end
  end
end
return result
