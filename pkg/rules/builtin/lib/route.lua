-- The five route kinds of Gateway API, parent by parent.
local conditions = require("conditions")
local gatewayapi = require("gatewayapi")

local explainedBy = conditions.explainedBy

local route = {}

local function sameObject(a, b, namespace)
  local group = "gateway.networking.k8s.io"
  return a.name == b.name
    and (a.namespace or namespace) == (b.namespace or namespace)
    and (a.kind or "Gateway") == (b.kind or "Gateway")
    and (a.group or group) == (b.group or group)
end

local function agree(a, b) return a == nil or b == nil or a == b end

-- answers returns the reports on one parentRef. Some controllers echo it with more or less detail.
local function answers(ref, reports, namespace)
  local exact, loose = {}, {}
  for _, report in ipairs(reports) do
    local echo = report.ref
    if sameObject(ref, echo, namespace) and agree(ref.sectionName, echo.sectionName) and agree(ref.port, echo.port) then
      table.insert((ref.sectionName == echo.sectionName and ref.port == echo.port) and exact or loose, report)
    end
  end
  return exact[1] and exact or loose
end

-- mayServeSome says whether an unresolved reference may leave some requests served: the route has
-- several backends, a mirror, or a rule that answers by itself.
local function mayServeSome(spec)
  local first
  for _, rule in ipairs(spec.rules or {}) do
    for _, filter in ipairs(rule.filters or {}) do
      if filter.requestMirror or filter.requestRedirect then return true end
    end
    for _, backend in ipairs(rule.backendRefs or {}) do
      first = first or backend
      if backend.name ~= first.name or backend.namespace ~= first.namespace or backend.port ~= first.port then return true end
    end
  end
  return false
end

local aboutRules = {UnsupportedValue = true, IncompatibleFilters = true}

local function judgeReport(c, spec)
  if gatewayapi.refused(c.Accepted) then
    if aboutRules[c.Accepted.reason or ""] then return explainedBy(conditions.refused(c.Accepted)) end
    -- NGINX says this of every route after a failed reload, and serves the last configuration.
    if c.Accepted.reason == "GatewayNotProgrammed" then return explainedBy(conditions.failing(c.Accepted, true), "parent") end
    return explainedBy(conditions.degraded(c.Accepted), "parent")
  end
  if gatewayapi.refused(c.ResolvedRefs) then
    return explainedBy(conditions.degraded(c.ResolvedRefs, c.Accepted.status == "True" and mayServeSome(spec)), "backend", "mirror")
  end
  if c.Accepted.status ~= "True" then return explainedBy(conditions.progressing(c.Accepted), "parent") end
  if c.PartiallyInvalid.status == "True" then return explainedBy(conditions.degraded(c.PartiallyInvalid, true)) end
  -- Routes define no Programmed, so it counts only where a controller adds it.
  for _, condition in ipairs({c.ResolvedRefs, c.Programmed}) do
    if condition.status and condition.status ~= "True" then return explainedBy(conditions.progressing(condition)) end
  end
  return conditions.healthy(c.Accepted)
end

local function newestGeneration(parents)
  local newest
  for _, parent in ipairs(parents) do
    for _, report in ipairs(parent.reports) do
      if report.generation then newest = math.max(newest or 0, report.generation) end
    end
  end
  return newest
end

function route.health(obj)
  local spec, namespace = obj.spec or {}, (obj.metadata or {}).namespace
  local reports = {}
  for i, entry in ipairs((obj.status or {}).parents or {}) do
    local c = conditions.of(entry)
    reports[i] = {ref = entry.parentRef or {}, conditions = c, generation = conditions.generation(c)}
  end

  -- A report on a parent that the route has left is ignored.
  local parents = {}
  for i, ref in ipairs(spec.parentRefs or {}) do
    parents[i] = {name = ref.name, reports = answers(ref, reports, namespace)}
  end
  if not parents[1] then
    -- Default Gateways take a route that names no parent.
    for i, report in ipairs(reports) do parents[i] = {name = report.ref.name, reports = {report}} end
  end
  if not parents[1] then return {status = "Progressing", message = "no parent has reported on it", explainedBy = {}} end

  local observed, pieces = newestGeneration(parents), {}
  for _, parent in ipairs(parents) do
    local before = #pieces
    for _, report in ipairs(parent.reports) do
      if (report.generation or observed) == observed then table.insert(pieces, judgeReport(report.conditions, spec)) end
    end
    if #pieces == before then
      table.insert(pieces, parent.reports[1] and gatewayapi.outdated(observed) or explainedBy(conditions.progressing({}), "parent"))
    end
    for i = before + 1, #pieces do pieces[i].name = parent.name end
  end
  local verdict = gatewayapi.summarise("parent", pieces)
  verdict.observedGeneration = observed
  return verdict
end

return route
