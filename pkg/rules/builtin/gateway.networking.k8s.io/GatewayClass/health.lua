return require("gatewayapi").accepted(require("conditions").of(obj.status))
