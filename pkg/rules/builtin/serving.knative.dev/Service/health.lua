local knative = require("knative")

return knative.health(obj, function(status, c)
  return knative.hasOlderRevision(status) and c.RoutesReady.status ~= "False"
end)
