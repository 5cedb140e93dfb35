return require("gateway").health(obj)
