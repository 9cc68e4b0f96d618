-- Draws the warren and the panel beside it. It only reads the world.
local game = require("game")

local picture = { cell = 28 }
local cell, graphics = picture.cell, love.graphics
local panel_x, panel_width = game.width * cell + 12, 276

local colours = {
  grass = { 0.45, 0.68, 0.33 },
  tunnel = { 0.76, 0.62, 0.42 },
  soil = { 0.38, 0.26, 0.17 },
  roots = { 0.38, 0.26, 0.17 },
  stone = { 0.47, 0.47, 0.50 },
  turnip = { 0.86, 0.55, 0.80 },
  mark = { 1.00, 0.85, 0.30 },
  fur = { 0.96, 0.94, 0.90 },
  ink = { 0.15, 0.10, 0.08 },
  rain = { 0.75, 0.85, 1.00, 0.7 },
}

---@param x number
---@param y number
local function draw_turnip(x, y)
  graphics.setColor(colours.grass)
  graphics.polygon("fill", x, y, x - 5, y - 11, x + 5, y - 11)
  graphics.setColor(colours.turnip)
  graphics.circle("fill", x, y, 6)
end

---@param world thorp.World
local function draw_ground(world)
  for y, row in ipairs(world:terrain()) do
    for x, terrain in ipairs(row) do
      graphics.setColor(colours[terrain])
      graphics.rectangle("fill", (x - 1) * cell, (y - 1) * cell, cell, cell)
      if terrain == "roots" then
        draw_turnip((x - 0.5) * cell, (y - 0.4) * cell)
      end
    end
  end
  graphics.setColor(colours.mark)
  for _, job in ipairs(world:orders()) do
    graphics.rectangle("line", job.area.x * cell + 3, job.area.y * cell + 3, cell - 6, cell - 6)
  end
end

---@param thing thorp.Entity
---@param x number
---@param y number
---@param chosen boolean
local function draw_thing(thing, x, y, chosen)
  if thing.kind == "creature" then
    graphics.setColor(chosen and colours.mark or colours.fur)
    graphics.ellipse("fill", x, y + 4, 10, 8)
    graphics.ellipse("fill", x - 4, y - 7, 2.5, 7)
    graphics.ellipse("fill", x + 4, y - 7, 2.5, 7)
    graphics.setColor(colours.ink)
    graphics.circle("fill", x - 4, y + 2, 1.5)
    graphics.circle("fill", x + 4, y + 2, 1.5)
  elseif thing.kind == "building" then
    graphics.setColor(colours.ink)
    graphics.rectangle("fill", x - 12, y - 12, 24, 24, 5)
  end
  if thing.load or thing.kind == "building" then
    draw_turnip(x, y + 6)
  end
end

---@param world thorp.World
local function draw_rain(world)
  graphics.setColor(colours.rain)
  for drop = 1, 90 do
    local x, y = drop * 173 % (game.width * cell), (drop * 59 + world:tick() * 3) % (3 * cell - 8)
    graphics.line(x, y, x - 2, y + 8)
  end
end

---What a rabbit is doing, and why it does each goal or does not.
---@param world thorp.World
---@param id integer?
---@return string
function picture.thoughts(world, id)
  if not id or not world:entity(id) then
    return "Click a rabbit to ask what it is doing, and why."
  end
  local lines = { ("%s, %d%% fed"):format(world:label(id), math.floor((world:need(id, "FOOD") or 0) + 0.5)) }
  for _, goal in ipairs(world:explain(id).goals) do
    local doing = world.rules:text("goals", goal.goal)
    lines[#lines + 1] = ("%s%s: %s"):format(goal.state == "running" and "> " or "", doing, world:say(goal.because))
  end
  return table.concat(lines, "\n\n")
end

local endings = {
  won = "The larder is full, and the warren will see the spring. R starts again.",
  lost = "The winter has come too soon. R starts again.",
}

---@param world thorp.World
---@param chosen integer?
---@param news string
function picture.draw(world, chosen, news)
  graphics.clear(colours.ink)
  draw_ground(world)
  for _, thing in ipairs(world:view()) do
    draw_thing(thing, (thing.x + 0.5) * cell, (thing.y + 0.5) * cell, thing.id == chosen)
  end
  if game.is_raining(world) then
    draw_rain(world)
  end
  graphics.setColor(colours.fur)
  graphics.printf(picture.thoughts(world, chosen), panel_x, 12, panel_width)
  local seconds = math.ceil((game.frost_tick - world:tick()) / 60)
  graphics.print({
    colours.mark,
    ("%d of %d turnips stored. The frost comes in %d s.\n"):format(game.turnips(world), game.turnips_needed, seconds),
    colours.fur,
    (endings[game.outcome(world)] or news) .. "\n\n",
    "Drag over soil to dig, or with the right button to call it off.\n",
    "Space pauses, F hurries, S saves and L loads.",
  }, 12, game.height * cell + 12)
end

return picture
