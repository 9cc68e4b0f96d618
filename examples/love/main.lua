-- Warren, a small game on Thorp: the clock, the pointer and the keys. Run `love .` in this folder.
local game = require("game")
local picture = require("picture")

local rules = game.rules(assert(love.filesystem.read("warren.json")))
local world = game.begin(rules)
local owed, speed, paused = 0, 1, false
local news = "Three rabbits must fill their larder before the frost."
---@type integer?
local chosen

---@param other thorp.World
---@param message string
local function go_on_with(other, message)
  world:destroy()
  world, chosen, news = other, nil, message
end

---@param x number
---@param y number
---@return thorp.Cell
local function cell_at(x, y)
  return { x = math.floor(x / picture.cell), y = math.floor(y / picture.cell) }
end

function love.update(seconds)
  owed = owed + (paused and 0 or math.min(seconds, 0.25) * 60 * speed)
  while owed >= 1 and not game.outcome(world) do
    owed = owed - 1
    for _, event in ipairs(world:step()) do
      if event.type == "death" then
        news = world:label(event.subject) .. " has starved."
      end
    end
  end
  owed = owed % 1
end

function love.draw()
  picture.draw(world, chosen, news)
end

---@type { x: integer, y: integer, digs: boolean }?
local brush

function love.mousepressed(x, y, button)
  local cell = cell_at(x, y)
  for _, thing in ipairs(world:view({ cell.x, cell.y, 1, 1 })) do
    chosen = thing.kind == "creature" and thing.id or chosen
  end
  brush = { x = cell.x, y = cell.y, digs = button == 1 }
  game.mark(world, cell, brush.digs)
end

-- The brush follows cell by cell, so that a quick drag leaves no gap.
function love.mousemoved(x, y)
  local to = cell_at(x, y)
  while brush and (brush.x ~= to.x or brush.y ~= to.y) do
    local axis = math.abs(to.x - brush.x) > math.abs(to.y - brush.y) and "x" or "y"
    brush[axis] = brush[axis] + (to[axis] > brush[axis] and 1 or -1)
    game.mark(world, brush, brush.digs)
  end
end

function love.mousereleased()
  brush = nil
end

function love.keypressed(key)
  if key == "space" then
    paused = not paused
  elseif key == "f" then
    speed = speed == 1 and 8 or 1
  elseif key == "r" then
    go_on_with(game.begin(rules), "A new autumn.")
  elseif key == "s" then
    local written, trouble = love.filesystem.write("warren.thorp", world:save())
    news = written and "Saved." or trouble
  elseif key == "l" then
    local save = love.filesystem.read("warren.thorp")
    local loaded, result = pcall(rules.load, rules, save or "")
    if loaded then
      go_on_with(result, "Loaded.")
    else
      news = save and tostring(result) or "Nothing has been saved."
    end
  end
end
