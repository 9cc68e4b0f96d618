-- A running world: stepping it, commanding it and reading it.
local Commands = require("thorp.commands")
local Poses = require("thorp.poses")
local guard = require("thorp.guard")
local json = require("thorp.json")
local raw = require("thorp.raw")
local records = require("thorp.records")

local LONGEST_SIDE = 16384 -- of any map

---@class thorp.World : thorp.Commands
---@field rules thorp.Rules
---@field handle thorp.raw.world for thorp.raw
---@field content thorp.Content
---@field private is_owner boolean
---@field private inspector thorp.raw.inspector?
local World = setmetatable({}, { __index = Commands })
World.__index = World

---@param content thorp.Content
---@param handle thorp.raw.world
---@param is_owner boolean
---@return thorp.World
function World.new(content, handle, is_owner)
  content.users = content.users + (is_owner and 1 or 0)
  return setmetatable({ content = content, rules = content.rules, handle = handle, is_owner = is_owner }, World)
end

---Frees it now. The collector would too, but does not know how large it is.
function World:destroy()
  guard.outside_callbacks("destroy a world")
  if self.is_owner then
    self.is_owner = false
    raw.world_destroy(self.handle)
    self.content:release()
  end
  if self.inspector then
    raw.inspector_destroy(self.inspector)
  end
end
World.__close = World.destroy

---@param id integer
---@return integer?
local function some(id)
  return id ~= 0 and id or nil
end

---@param world thorp.World
---@param id integer? nil for the whole town
---@return integer
local function living(world, id)
  if id ~= nil and not raw.world_entity(world.handle, id) then
    error(("there is no entity %d"):format(id), 3)
  end
  return id or 0
end

---@return integer
function World:tick()
  return raw.world_tick(self.handle)
end

---Whether the steward plays the town. It is part of the save and the digest.
---@param appointed boolean? sets it
---@return boolean
function World:steward(appointed)
  if appointed ~= nil then
    guard.outside_conditions()
    raw.steward_appoint(self.handle, appointed)
  end
  return raw.steward_is_appointed(self.handle)
end

---@param ticks integer? 1 if absent
---@return thorp.Event[] events of these ticks, and of the commands given before them
function World:step(ticks)
  guard.outside_callbacks("step a world")
  ticks = ticks == nil and 1 or ticks
  if type(ticks) ~= "number" or ticks < 0 or ticks % 1 ~= 0 then
    error(("ticks must be a whole number from 0, not %s"):format(tostring(ticks)), 2)
  end
  local handle, events = self.handle, {}
  repeat
    local stretch = ticks --[[@as integer]]
    if ticks > 0 and raw.steward_is_appointed(handle) then
      raw.steward_play(handle)
      stretch = math.min(stretch, raw.steward_next_turn(handle) - raw.world_tick(handle))
    end
    raw.world_step(handle, stretch)
    for index = 0, math.huge do
      local event = raw.world_event(handle, index)
      if not event then
        break
      end
      events[#events + 1] = self.content:dress(event, records.event)
    end
    ticks = ticks - stretch
  until ticks == 0
  if self.inspector then
    self:inspect()
  end
  return events
end

---Lets a browser on this machine look in. Each step then answers it; while paused, call this again.
---@param port integer? any that is free if absent
---@return string address
function World:inspect(port)
  guard.outside_callbacks("serve the inspector")
  local inspector, address = raw.inspector_serve(self.inspector, self.handle, port or 0)
  self.inspector = inspector
  return address
end

---Runs a command as a scenario would list it, such as `{ ["do"] = "pause", target = barn }`.
---A refusal is an error.
---@param command table|string
---@return integer? made
function World:command(command)
  guard.outside_conditions()
  return some(raw.world_command(self.handle, json(command)))
end

---A cell or rectangle as a list. Anything else is left for the engine to refuse.
---@param place any
---@return any
local function listed(place)
  if type(place) ~= "table" or not place.x then
    return place
  end
  local list = { place.x, place.y, place.width, place.height }
  list[place.width and 5 or 3] = place.floor ~= 0 and place.floor or nil
  return list
end

---The engine takes a rectangle's floor as a key beside it.
---@param command table
local function set_floor_apart(command)
  local rect = command.rect
  if type(rect) == "table" and #rect == 5 then
    if rect[5] ~= 0 and (command.floor or rect[5]) ~= rect[5] then
      error("the rect is on another floor than `floor` says", 0)
    end
    command.rect, command.floor = { rect[1], rect[2], rect[3], rect[4] }, command.floor or rect[5]
  end
end

---@param name string
---@param keys table?
---@param places string[]
---@return table
local function command_of(name, keys, places)
  if keys ~= nil and type(keys) ~= "table" then
    error(("%s takes a table of keys, not a %s"):format(name, type(keys)), 0)
  end
  local command = {}
  for key, value in pairs(keys or {}) do
    command[key] = value
  end
  for _, key in ipairs(places) do
    command[key] = listed(command[key])
  end
  set_floor_apart(command)
  command["do"] = name
  return command
end

---@protected
function World:give(name, keys, places)
  return self:command(command_of(name, keys, places))
end

local previewer = { give = function(_, name, keys, places) return command_of(name, keys, places) end }

---Why a command would be refused now, or nil if it would run.
---@param name string such as "build"
---@param keys table?
---@return string? reason
---@return table? because for `say`
function World:refusal(name, keys)
  local command = Commands[name] and Commands[name](previewer, keys) or command_of(name, keys, {})
  local answer = raw.world_explain_command(self.handle, json(command))
  return answer.reason, answer.because
end

---@return thorp.raw.town
function World:town()
  return raw.world_town(self.handle)
end

---All of one floor, for the calls that take an area.
---@param floor integer? the surface if absent
---@return thorp.raw.rect
function World:bounds(floor)
  local town = self:town()
  floor = floor or 0
  if type(floor) ~= "number" or floor < 0 or floor >= town.floors then
    error(("floor must be from 0 to %d, not %s"):format(town.floors - 1, tostring(floor)), 2)
  end
  return { x = 0, y = 0, width = town.width, height = town.height, floor = floor }
end

---@param area thorp.Area? the whole surface if absent
---@return string[][] rows of terrain, with false for what is off the map
function World:terrain(area)
  area = area or self:bounds()
  local width, height = area.width or area[3], area.height or area[4]
  if type(width) == "number" and type(height) == "number" and math.max(width, height) > LONGEST_SIDE then
    error(("the area's sides must be at most %d"):format(LONGEST_SIDE), 2)
  end
  local cells, names, rows = raw.world_copy_terrain(self.handle, area), self.content:names("terrain"), {}
  for i = 0, #cells - 1 do
    local y = math.floor(i / width) + 1
    rows[y] = rows[y] or {}
    rows[y][i % width + 1] = names[cells:byte(i + 1)] or false
  end
  return rows
end

---@param cell thorp.Place
---@return string? nil off the map
function World:terrain_at(cell)
  return self.content:names("terrain")[raw.world_terrain(self.handle, cell)]
end

---@param cell thorp.Place
---@return integer?
function World:building_at(cell)
  return some(raw.world_building_at(self.handle, cell))
end

---Whether someone could walk from one cell to the other.
---@param from thorp.Place
---@param to thorp.Place
---@return boolean
function World:connected(from, to)
  return raw.world_connected(self.handle, from, to)
end

---Whether one cell is in plain sight of the other.
---@param from thorp.Place
---@param to thorp.Place
---@return boolean
function World:line_is_open(from, to)
  return raw.world_line_is_open(self.handle, from, to)
end

---From 1 to `most`, by the seed, the tick and the arguments alone, so callbacks may use it.
---@param most integer
---@param id integer
---@param purpose string
---@param draw integer? count it up for more numbers in one tick
---@return integer
function World:random(most, id, purpose, draw)
  return 1 + raw.world_random(self.handle, id, purpose, draw or 0, most)
end

---@param id integer
---@return thorp.Entity? nil if it is gone
function World:entity(id)
  local struct = raw.world_entity(self.handle, id)
  return struct and records.entity(self.content, struct)
end

---@param world thorp.World
---@param list table[]
---@return thorp.Entity[]
local function entities(world, list)
  for i, struct in ipairs(list) do
    list[i] = records.entity(world.content, struct)
  end
  return list
end

---The creatures, buildings, piles and plants there, in no order.
---@param area thorp.Area? the whole surface if absent
---@return thorp.Entity[]
function World:view(area)
  return entities(self, raw.world_view(self.handle, area or self:bounds()))
end

---The jobs that commands have posted there.
---@param area thorp.Area? the whole surface if absent
---@return thorp.Entity[]
function World:orders(area)
  return entities(self, raw.world_orders(self.handle, area or self:bounds()))
end

---@param world thorp.World
---@param list table[]
---@param forms table
---@return any[]
local function dressed(world, list, forms)
  for _, struct in ipairs(list) do
    world.content:dress(struct, forms)
  end
  return list
end

---What is built or ordered cell by cell, row by row, with a cell's floor first.
---@param area thorp.Area? the whole surface if absent
---@return thorp.Structure[]
function World:structures(area)
  return dressed(self, raw.world_structures(self.handle, area or self:bounds()), records.structure)
end

---The spaces that walls, doors and rock enclose, and that have a cell there.
---@param area thorp.Area? the whole surface if absent
---@return thorp.Room[]
function World:rooms(area)
  return dressed(self, raw.world_rooms(self.handle, area or self:bounds()), records.room)
end

---@param cell thorp.Place
---@return thorp.Room?
function World:room_at(cell)
  return self.content:dress(raw.world_room_at(self.handle, cell), records.room)
end

---Allowed areas overlap other zones, so a cell can come more than once.
---@param area thorp.Area? the whole surface if absent
---@return thorp.ZoneCell[]
function World:zone_cells(area)
  return dressed(self, raw.world_zone_cells(self.handle, area or self:bounds()), records.zone_cell)
end

---All that a creature, building or pile holds.
---@param holder integer
---@return thorp.Lot[]
function World:lots(holder)
  return dressed(self, raw.world_lots(self.handle, living(self, holder)), records.lot)
end

---Where every creature is, for a fraction of the cost of a view.
---@param reused thorp.Poses? an earlier answer, to be filled again
---@return thorp.Poses
function World:poses(reused)
  return (Poses.read(self.handle, self.content, reused))
end

---Iterates over the ids of one kind.
---@param kind thorp.Kind
---@return fun(): integer?
function World:each(kind)
  local number, id = records.kinds[kind], 0
  if not number then
    error(('the kind must be "creature", "building", "pile", "job" or "plant", not %s'):format(tostring(kind)), 2)
  end
  return function()
    id = raw.world_next(self.handle, number, id)
    return some(id)
  end
end

---@param label string the "id" that a scenario or command gave
---@return integer?
function World:find(label)
  return some(raw.world_find(self.handle, label))
end

---@param id integer
---@return string?
function World:label(id)
  return raw.world_label(self.handle, id)
end

---@param creature integer
---@return thorp.Cell[] cells that it has yet to enter
function World:route(creature)
  return raw.world_route(self.handle, living(self, creature))
end

---@param creature integer
---@param need string
---@return number? level from 0 to 100, or nil if it lacks the need
function World:need(creature, need)
  local thousandths = raw.world_need(self.handle, living(self, creature), self.content:number("needs", need))
  return thousandths >= 0 and thousandths / 1000 or nil
end

---@param holder integer? nil for the whole town
---@param item string or a tag
---@return integer
function World:stock(holder, item)
  return raw.world_stock(self.handle, living(self, holder), self.content:number("items", item))
end

---@param holder integer? nil for the whole town
---@return table<string, thorp.raw.holding> holdings by item
function World:inventory(holder)
  local holdings, names = {}, self.content:names("goods")
  for _, holding in ipairs(raw.world_inventory(self.handle, living(self, holder))) do
    holdings[names[holding.item]] = holding
  end
  return holdings
end

---@param id integer? nil for the whole town
---@param attribute string
---@return integer
function World:attribute(id, attribute)
  return raw.world_attribute(self.handle, living(self, id), self.content:number("attributes", attribute))
end

---@param id integer? nil for the whole town
---@param status string
---@return number? ticks until it runs out, which may be math.huge; nil if it does not hold
function World:status(id, status)
  local left = raw.world_status_left(self.handle, living(self, id), self.content:number("statuses", status))
  return left == raw.FOREVER and math.huge or some(left)
end

---@param id integer
---@return thorp.Job? nil if it is gone
function World:job(id)
  return self.content:dress(raw.world_job(self.handle, id), records.job)
end

---@param creature integer
---@param slot string such as "source" or "target"
---@return thorp.Claim? nil if it is empty
function World:slot(creature, slot)
  local claim = self.content:dress(raw.world_slot(self.handle, living(self, creature), slot), records.claim)
  if claim then
    claim.type = records.claim_types[claim.type]
  end
  return claim
end

---@param name string
---@return string? bytes that are saved with the world
function World:chunk(name)
  return raw.world_chunk(self.handle, name)
end

---@param name string
---@param bytes string? nil removes it
function World:set_chunk(name, bytes)
  guard.outside_conditions()
  raw.world_set_chunk(self.handle, name, bytes or "")
end

---What `thorp why --json` prints.
---@param id integer
---@return table
function World:explain(id)
  return raw.world_explain(self.handle, id)
end

---Tells a "because" of an explanation to a player.
---@param because table
---@param options { language: string?, about: "him"|"her"|"it"|nil }?
---@return string
function World:say(because, options)
  options = options or {}
  local about = ({ it = raw.ABOUT_IT, him = raw.ABOUT_HIM, her = raw.ABOUT_HER })[options.about or "it"]
  if not about then
    error('about must be "him", "her" or "it"', 2)
  end
  return raw.reason_say(self.handle, json(because), { language = options.language, about = about })
end

---What a creature is doing and why, or why anything else is as it is, in words for a player.
---@param id integer
---@param language string?
---@return string
function World:why(id, language)
  local explanation = self:explain(id)
  local about = ({ female = "her", male = "him" })[explanation.sex]
  local options = { language = language, about = about }
  for _, goal in ipairs(explanation.goals or {}) do
    if goal.state == "running" then
      local doing = raw.rules_text(self.content.handle, language or "en", "goals", goal.goal)
      return ("%s: %s"):format(doing, self:say(goal.because, options))
    end
  end
  return explanation.because and self:say(explanation.because, options) or ""
end

---What `thorp run --json` prints.
---@return table
function World:summary()
  return raw.world_summary(self.handle)
end

---The part of the summary that costs the same in a town of any size.
---@return table
function World:overview()
  return raw.world_overview(self.handle)
end

---Notable events, statistics over time, warnings and achievements.
---@return table
function World:chronicle()
  return raw.world_chronicle(self.handle)
end

---@return string digits sixteen hexadecimal ones, the same for equal worlds on every machine
function World:digest()
  return raw.world_digest(self.handle):sub(3)
end

---@return string bytes compressed, as `thorp run --save` writes them
function World:save()
  return raw.save_compress(raw.world_save(self.handle))
end

---Replaces a file whole or not at all, and only an earlier save of this town unless told to.
---@param path string
---@param options { replace: boolean? }?
function World:save_file(path, options)
  raw.save_write(path, self.handle, options and options.replace and raw.SAVE_REPLACE or 0)
end

---Raises the first fault that the engine's self-check finds.
function World:audit()
  raw.world_audit(self.handle)
end

return World
