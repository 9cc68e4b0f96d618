-- Content made into rules, and the worlds that start from them.
local Content = require("thorp.content")
local World = require("thorp.world")
local callbacks = require("thorp.callbacks")
local guard = require("thorp.guard")
local json = require("thorp.json")
local raw = require("thorp.raw")

---@class thorp.Mod
---@field name string
---@field files table<string, string|table> by path: JSON text, or a table to be written as JSON

---@class thorp.RulesOptions
---@field mods (thorp.Mod|string)[]? in order; a string is the path of a folder or a file
---@field save string? takes the content that a save carries, before any mods
---@field actions table<string, thorp.Action>?
---@field conditions table<string, thorp.Condition>?

---@class thorp.WorldOptions
---@field seed integer|string|nil 1 if absent; give one above 2^53 as its digits
---@field scenario string|table|nil the map and what stands on it; the content's own start if absent
---@field terrain string[][]? your own map, as rows of terrain
---@field steward boolean? lets the steward play the town
---@field identity integer|string|nil a random number, to tell two towns of one seed apart

---@class thorp.Rules
---@field private shared thorp.Content?
local Rules = {}
Rules.__index = Rules

---A mistyped option would otherwise be passed over in silence.
---@param options table
---@param known string
local function check_options(options, known)
  if type(options) ~= "table" then
    error(("expected a table of options, not a %s"):format(type(options)), 0)
  end
  for key in pairs(options) do
    if not (", " .. known .. ","):find(", " .. tostring(key) .. ",", 1, true) then
      error(("%s is not an option; there are %s"):format(tostring(key), known), 0)
    end
  end
end

---In the order of their bytes, as a folder's files load. Lua's own order follows the locale.
---@param map table<string, any>
---@return string[]
local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = type(key) == "string" and key or error(("expected a name as the key, not %s"):format(key), 0)
  end
  table.sort(keys, function(a, b)
    local i = 1
    while a:byte(i) and a:byte(i) == b:byte(i) do
      i = i + 1
    end
    return (a:byte(i) or -1) < (b:byte(i) or -1)
  end)
  return keys
end

---@param handle thorp.raw.rules
---@param mod thorp.Mod|string
local function add_mod(handle, mod)
  if type(mod) == "string" then
    return raw.rules_add_path(handle, mod)
  elseif type(mod) ~= "table" or type(mod.files) ~= "table" then
    error("a mod must be a path, or a table with a name and files", 0)
  end
  raw.rules_begin_mod(handle, mod.name)
  for _, path in ipairs(sorted_keys(mod.files)) do
    raw.rules_add_file(handle, path, json(mod.files[path]))
  end
end

---@param handle thorp.raw.rules
---@param of_errors boolean
---@return string[]
local function diagnostics(handle, of_errors)
  local lines = {}
  for index = 0, math.huge do
    local d = raw.rules_diagnostic(handle, index)
    if not d then
      break
    elseif (d.is_error ~= 0) == of_errors then
      lines[#lines + 1] = ("%s:%d:%d: %s: %s"):format(d.file, d.line, d.column, of_errors and "error" or "warning", d.message)
    end
  end
  return lines
end

---@param content thorp.Content
---@param options thorp.RulesOptions
local function fill(content, options)
  for _, name in ipairs(sorted_keys(options.actions or {})) do
    callbacks.add_action(content, name, options.actions[name])
  end
  for _, name in ipairs(sorted_keys(options.conditions or {})) do
    callbacks.add_condition(content, name, options.conditions[name])
  end
  if options.save then
    raw.rules_add_save(content.handle, raw.save_decompress(options.save))
  end
  if options.mods and (type(options.mods) ~= "table" or rawget(options.mods, "files")) then
    error("mods must be a list", 0)
  end
  for _, mod in ipairs(options.mods or {}) do
    add_mod(content.handle, mod)
  end
  raw.rules_finish(content.handle)
end

---Merges content. If that has errors, the message lists them all.
---@param options thorp.RulesOptions
---@return thorp.Rules
function Rules.new(options)
  check_options(options, "mods, save, actions, conditions")
  local content = Content.new()
  local finished, failure = pcall(fill, content, options)
  if not finished then
    local errors = diagnostics(content.handle, true)
    content:release()
    error(#errors > 0 and table.concat(errors, "\n") or failure, 0)
  end
  content.rules = setmetatable({ shared = content }, Rules)
  return content.rules
end

---@private
---@return thorp.Content
function Rules:content()
  return self.shared or error("these rules have been destroyed", 3)
end

---Its worlds may outlive it.
function Rules:destroy()
  guard.outside_callbacks("destroy rules")
  if self.shared then
    self.shared:release()
    self.shared = nil
  end
end
Rules.__close = Rules.destroy

---@return string[]
function Rules:warnings()
  return diagnostics(self:content().handle, false)
end

---@param section string such as "items" or "goals"
---@return string[]
function Rules:names(section)
  local copy = {}
  for i, name in ipairs(self:content():names(section)) do
    copy[i] = name
  end
  return copy
end

---A definition as the engine understood it, with every default filled in.
---@param section string
---@param name string? left out for a section such as "calendar"
---@return table?
function Rules:definition(section, name)
  local handle = self:content().handle
  return raw.rules_resolved(handle, section, name and raw.rules_find(handle, section, name) or 1)
end

---What to show a player for a definition, or with no section for a key of your own.
---@param section string?
---@param name string
---@param language string? such as "pt-BR"
---@return string?
function Rules:text(section, name, language)
  return raw.rules_text(self:content().handle, language or "en", section, name)
end

---@param content thorp.Content
---@param rows string[][]
---@return string
local function packed(content, rows)
  local cells = {}
  for y, row in ipairs(rows) do
    if type(row) ~= "table" or #row ~= #rows[1] then
      error(("row %d of the terrain must be a list as long as the first"):format(y), 0)
    end
    for x = 1, #row do
      cells[#cells + 1] = string.char(content:number("terrain", row[x]))
    end
  end
  if #cells == 0 or #cells ~= #rows * #rows[1] then
    error("the terrain must be a list of rows, each a list of names", 0)
  end
  return table.concat(cells)
end

---@param options thorp.WorldOptions?
---@return thorp.World
function Rules:world(options)
  options = options or {}
  check_options(options, "seed, scenario, terrain, steward, identity")
  local content, rows = self:content(), options.terrain
  local handle = raw.world_create({
    rules = content.handle,
    seed = options.seed or 1,
    identity = options.identity,
    scenario = options.scenario and json(options.scenario),
    terrain = rows and packed(content, rows),
    width = rows and #rows[1],
    height = rows and #rows,
  })
  local world = World.new(content, handle, true)
  world:steward(options.steward)
  return world
end

---Continues a save, compressed or not. Under other content than its own, things match by name.
---@param save string its bytes
---@return thorp.World
function Rules:load(save)
  local content = self:content()
  return World.new(content, raw.world_load({ rules = content.handle }, raw.save_decompress(save)), true)
end

---The same, but what this content lacks is dropped, not refused.
---@param save string
---@return thorp.World
---@return string dropped a line for each loss
function Rules:load_dropping(save)
  local content = self:content()
  local handle, dropped = raw.world_load_dropping({ rules = content.handle }, raw.save_decompress(save))
  return World.new(content, handle, true), dropped
end

return Rules
