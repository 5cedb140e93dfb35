local knative = require("knative")

return knative.servingIf(obj, function(status, c) return knative.hasWorkingRevision(status, c.Ready) end)
