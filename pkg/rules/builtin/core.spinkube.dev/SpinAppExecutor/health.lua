-- Its status is an empty struct.
return {status = "Healthy", message = "only its existence was checked"}
