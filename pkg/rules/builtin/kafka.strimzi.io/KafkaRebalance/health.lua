local conditions = require("conditions")

-- The state of a rebalance is the type of its condition.
local c = conditions.of(obj.status)
if c.ProposalReady.status == "True" then return conditions.suspended(c.ProposalReady, "its proposal awaits approval") end
if c.Stopped.status == "True" then return conditions.suspended(c.Stopped, "it was stopped") end
if c.PendingProposal.status == "True" then return conditions.progressing(c.PendingProposal, "it waits for a proposal") end
if c.Rebalancing.status == "True" then return conditions.progressing(c.Rebalancing, "it is moving partitions") end
return require("strimzi").health(obj.status, false)
