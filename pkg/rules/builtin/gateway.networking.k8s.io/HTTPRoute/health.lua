return require("route").health(obj)
