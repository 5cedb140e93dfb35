return require("elastic").health(obj)
