local phase = (obj.status or {}).phase
if phase == "Bound" then return {status = "Healthy"} end
if phase == "Lost" then return {status = "Degraded", message = "its volume is lost"} end
-- No deadline: under WaitForFirstConsumer, it binds only once the workload is admitted.
return {status = "Progressing", message = "it is not yet bound to a volume"}
