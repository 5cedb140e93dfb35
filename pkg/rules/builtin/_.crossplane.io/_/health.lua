return require("crossplane").health(obj)
