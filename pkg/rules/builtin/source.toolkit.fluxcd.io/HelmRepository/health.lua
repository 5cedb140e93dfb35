if (obj.spec or {}).type == "oci" then
  -- No controller reconciles it, so its status keeps the default observedGeneration of -1.
  return {status = "Healthy", message = "an OCI repository reports no status", observedGeneration = (obj.metadata or {}).generation}
end
return require("flux").source(obj)
