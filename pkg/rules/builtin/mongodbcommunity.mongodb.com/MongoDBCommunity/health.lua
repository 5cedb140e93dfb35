return require("mongodb").health(obj)
