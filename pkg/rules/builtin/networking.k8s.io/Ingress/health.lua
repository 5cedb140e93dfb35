local addresses = ((obj.status or {}).loadBalancer or {}).ingress or {}
if addresses[1] then return {status = "Healthy"} end
-- No deadline: some controllers serve without ever publishing an address.
return {status = "Progressing", message = "it has no address yet", explainedBy = {}}
