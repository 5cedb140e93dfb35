return require("flux").source(obj)
