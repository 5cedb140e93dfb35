-- Percona's operators. Any failed reconciliation sets the state "error", and one unready pod sets
-- "initializing", so only the counts tell whether the database serves.
local conditions = require("conditions")

local percona = {}

local function readyPods(status)
  local database = status.pxc or status.mysql or status.postgres
  if database then return database.ready or 0 end
  if not status.replsets then return status.ready or 0 end
  local ready = 0
  for name, set in pairs(status.replsets) do
    -- The config servers hold no data.
    if name ~= "cfg" then ready = ready + (set.ready or 0) end
  end
  return ready
end

-- downProxy names a proxy if clients have none left to connect through.
local function downProxy(status)
  local down
  for _, name in ipairs({"haproxy", "proxysql", "router", "mongos", "pgbouncer"}) do
    local proxy = status[name] or {}
    if (proxy.ready or 0) > 0 then return nil end
    if (proxy.size or 0) > 0 then down = name end
  end
  return down
end

function percona.health(obj)
  local status = obj.status or {}
  local state = tostring(status.state or ""):lower()
  if state == "" then return conditions.progressing({}) end
  -- The conditions are named after the states, and an old one may stay True.
  local c = conditions.of(status)
  local entered = c[state].status and c[state] or c[state:sub(1, 1):upper() .. state:sub(2)]
  if state == "ready" then return conditions.healthy(entered) end
  if state == "paused" or state == "stopping" then return conditions.suspended(entered, "it is " .. state) end

  local ready, proxy = readyPods(status), downProxy(status)
  local serving = ready > 0 and not proxy and entered.reason ~= "FullClusterCrashDetected"
  local detail = type(status.message) == "table" and table.concat(status.message, "; ") or status.message or ""
  if detail == "" then detail = entered.message or "" end
  if detail == "" then detail = ready > 0 and proxy and "no " .. proxy .. " pod is ready" or "ready database pods: " .. ready end
  local message = "its state is " .. state .. ": " .. detail
  if state ~= "error" then return conditions.starting(entered, serving, message) end
  if serving then return conditions.degraded(entered, true, message) end
  return conditions.failing(entered, false, message)
end

return percona
