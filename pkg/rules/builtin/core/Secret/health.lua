-- Secrets are never read. One has the health of the object that writes it.
return {status = "Healthy", message = "only its existence was checked", provisional = true}
