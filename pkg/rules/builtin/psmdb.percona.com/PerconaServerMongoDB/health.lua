return require("percona").health(obj)
