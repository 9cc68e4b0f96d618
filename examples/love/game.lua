-- The rules of Warren: dig out enough turnips before the frost. Nothing here draws.
local thorp = require("thorp")

local game = { width = 25, height = 16, turnips_needed = 32, frost_tick = 60 * 120 }

local map = {
  ",,,,,,,,,,,,,,,,,,,,,,,,,",
  ",,,,,,,,,,,,,,,,,,,,,,,,,",
  ",,,,,,,,,,,,,,,,,,,,,,,,,",
  "###########.#############",
  "##R########.#####R###OO##",
  "#####O###.....########R##",
  "##R##O#R#.....###O#######",
  "#####O###.....#R#O##R####",
  "#################O#######",
  "###R####R##OOO#######R###",
  "#############O##R########",
  "##OOO###R##R#O#####OOO###",
  "##R#O##########R#####R###",
  "######R####OO############",
  "#R########R#O####R###R###",
  "OOOOOOOOOOOOOOOOOOOOOOOOO",
}
local legend = { [","] = "grass", ["."] = "tunnel", ["#"] = "soil", R = "roots", O = "stone" }

---It follows from the tick alone, so a loaded game has the same weather.
---@param world thorp.World
---@return boolean
function game.is_raining(world)
  return world:tick() % 1800 >= 1200
end

---@param call thorp.ActionCall
---@return integer
local function dig(call)
  if call.state.scrapes < call.parameters.scrapes then
    call.state.scrapes = call.state.scrapes + 1
    return 20
  end
  local world = call.world
  local cell = assert(world:entity(call.job)).area
  if world:terrain_at(cell) == "roots" then
    world:add_stock({ target = call.creature, stock = { turnip = 3 } })
  end
  world:paint({ rect = cell, terrain = "tunnel" })
  return thorp.PASS
end

---@param world thorp.World
---@param rabbit integer
---@return boolean, string
local function is_wet(world, rabbit)
  if not game.is_raining(world) then
    return false, "it is not raining"
  end
  local outside = world:terrain_at(assert(world:entity(rabbit)).area) == "grass"
  return outside, outside and "it is out in the rain" or "it is dry under the ground"
end

---@param content string the text of warren.json
---@return thorp.Rules
function game.rules(content)
  return thorp.rules({
    mods = { { name = "warren", files = { ["warren.json"] = content } } },
    actions = { Dig = { state = { "scrapes" }, start = dig, wake = dig } },
    conditions = { Wet = is_wet },
  })
end

---@param rules thorp.Rules
---@return thorp.World
function game.begin(rules)
  local rows = {}
  for y, line in ipairs(map) do
    rows[y] = {}
    for x = 1, #line do
      rows[y][x] = legend[line:sub(x, x)]
    end
  end
  local world = rules:world({ terrain = rows })
  world:place({ id = "larder", type = "larder", at = { 9, 5 }, stock = { turnip = 4 } })
  for i, name in ipairs({ "Sorrel", "Teasel", "Burdock" }) do
    world:spawn({ id = name, at = { 10 + i, 6 }, needs = { FOOD = 55 + 15 * i } })
  end
  return world
end

---Orders a cell dug, or calls that off.
---@param world thorp.World
---@param cell thorp.Cell
---@param wanted boolean
function game.mark(world, cell, wanted)
  local terrain = world:terrain_at(cell)
  local job = world:orders({ cell.x, cell.y, 1, 1 })[1]
  if job and not wanted then
    world:cancel({ target = job.id })
  elseif wanted and not job and (terrain == "soil" or terrain == "roots") then
    world:post_job({ type = "dig", at = cell })
  end
end

---@param world thorp.World
---@return integer
function game.turnips(world)
  return world:stock(assert(world:find("larder")), "turnip")
end

---@param world thorp.World
---@return "won"|"lost"|nil
function game.outcome(world)
  if game.turnips(world) >= game.turnips_needed then
    return "won"
  end
  return (world:tick() >= game.frost_tick or world:town().population == 0) and "lost" or nil
end

return game
