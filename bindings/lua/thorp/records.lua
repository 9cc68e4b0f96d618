-- The engine's structs as Lua sees them: names for numbers, booleans for flags, and nil for none.
local raw = require("thorp.raw")

---@alias thorp.Cell { x: integer, y: integer, floor?: integer }
---@alias thorp.Place thorp.Cell|integer[] a cell, or a list of its x, y and perhaps floor
---@alias thorp.Area thorp.raw.rect|integer[] a rectangle, or a list of its x, y, width, height and perhaps floor
---@alias thorp.Kind "creature"|"building"|"pile"|"job"|"plant"

---@class thorp.Entity : thorp.raw.entity
---@field kind thorp.Kind
---@field x number its place in cells, with the fraction of a step
---@field y number
---@field floor integer
---@field type string?
---@field stage string?
---@field profession string?
---@field goal string?
---@field tool string?
---@field load string?
---@field job string?
---@field choice string?
---@field state "site"|"built"|"demolishing"|nil
---@field home integer?
---@field workplace integer?
---@field inside integer?
---@field paused boolean
---@field female boolean
---@field prioritised boolean
---@field regrowing boolean
---@field steered boolean
---@field drafted boolean
---@field downed boolean
---@field hostile boolean
---@field fighting integer?
---@field carried_by integer?

---@class thorp.Structure : thorp.raw.structure
---@field type string
---@field layer "floor"|"wall"|"door"|"furniture"
---@field state "site"|"built"|"demolishing"
---@field item string?
---@field material string?
---@field job integer?
---@field building integer?

---@class thorp.Room : thorp.raw.interior
---@field role string?
---@field owner integer?

---@class thorp.ZoneCell : thorp.raw.zone_cell
---@field purpose "stockpile"|"growing"|"area"

---@class thorp.Lot : thorp.raw.lot
---@field item string
---@field material string?
---@field liquid string?
---@field maker integer?

---@class thorp.Event : thorp.raw.event
---@field subject integer?
---@field other integer?

---@class thorp.Job : thorp.raw.job
---@field type string
---@field goods string?
---@field profession string?
---@field target integer?
---@field workplace integer?
---@field worker integer?

---@alias thorp.ClaimType "goods"|"room"|"place"|"job"|"sole"|"target"|"point"

---@class thorp.Claim
---@field type thorp.ClaimType
---@field target integer?
---@field item string?
---@field facility string?
---@field amount integer?
---@field at thorp.Place?

local states = { [raw.SITE] = "site", [raw.BUILT] = "built", [raw.DEMOLISHING] = "demolishing" }
local layers = {
  [raw.LAYER_FLOOR] = "floor", [raw.LAYER_WALL] = "wall",
  [raw.LAYER_DOOR] = "door", [raw.LAYER_FURNITURE] = "furniture",
}

local records = {
  structure = {
    type = "structures", layer = layers, state = states,
    item = "goods", material = "materials", job = "id", building = "id",
  },
  room = { role = "room_roles", owner = "id" },
  zone_cell = { purpose = { [raw.STOCKPILE] = "stockpile", [raw.GROWING] = "growing", [raw.AREA] = "area" } },
  lot = { item = "goods", material = "materials", liquid = "goods", maker = "id" },
  event = { subject = "id", other = "id" },
  job = { type = "jobs", goods = "goods", profession = "professions", target = "id", workplace = "id", worker = "id" },
  claim = { target = "id", item = "goods", facility = "facilities" },
  kinds = { creature = raw.CREATURE, building = raw.BUILDING, pile = raw.PILE, job = raw.JOB, plant = raw.PLANT },
  ---@type table<string|integer, any> names by number, and numbers by name
  claim_types = {},
}

for _, name in ipairs({ "goods", "room", "place", "job", "sole", "target", "point" }) do
  local number = raw["CLAIM_" .. name:upper()]
  records.claim_types[name], records.claim_types[number] = number, name
end

local entity_forms = {
  stage = "stages", profession = "professions", goal = "goals",
  tool = "goods", load = "goods", job = "jobs", choice = "jobs",
  home = "id", workplace = "id", inside = "id",
  paused = "flag", female = "flag", prioritised = "flag", regrowing = "flag", steered = "flag",
  drafted = "flag", downed = "flag", hostile = "flag", fighting = "id", carried_by = "id",
}
local sections = { creature = "kinds", building = "buildings", pile = "items", job = "jobs", plant = "plants" }
local kind_names = {}
for name, number in pairs(records.kinds) do
  kind_names[number] = name
end

---@param content thorp.Content
---@param struct thorp.raw.entity
---@return thorp.Entity
function records.entity(content, struct)
  local e = content:dress(struct, entity_forms)
  local share = e.stride / 256
  e.kind = kind_names[raw.id_kind(e.id)]
  e.type = e.kind and content:names(sections[e.kind])[e.type]
  e.state = e.kind == "building" and states[e.state] or nil
  e.x, e.y = e.area.x + (e.next.x - e.area.x) * share, e.area.y + (e.next.y - e.area.y) * share
  e.floor = e.area.floor
  return e
end

return records
