local knative = require("knative")

return knative.health(obj, knative.hasOlderRevision)
