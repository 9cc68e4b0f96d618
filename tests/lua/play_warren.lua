-- Plays the LÖVE game in a real window, by pointer and keys, and judges it by its saves and pixels.
-- bindings/lua/test starts the display and the game, and runs this in the game's folder.
-- Usage: luajit play_warren.lua SAVE FRAMEBUFFER
local game = require("game")
local support = require("support")
local test, equal = support.test, support.equal

local save_path, framebuffer = ...
local rules = game.rules(support.read("warren.json"))
local CELL = 28

local function xdotool(format, ...)
  assert(os.execute("xdotool " .. format:format(...)) == 0)
end

local function await(what, holds)
  for _ = 1, 600 do
    local found = holds()
    if found then
      return found
    end
    os.execute("sleep 0.1")
  end
  error("waited in vain for " .. what, 2)
end

local function point_at(x, y)
  return ("mousemove %d %d "):format((x + 0.5) * CELL, (y + 0.5) * CELL)
end

local function drag(button, corners)
  local moves = ""
  for i = 3, #corners, 2 do
    moves = moves .. point_at(corners[i], corners[i + 1])
  end
  xdotool("%s mousedown %d %s mouseup %d", point_at(corners[1], corners[2]), button, moves, button)
end

local function saved_world()
  os.remove(save_path)
  xdotool("key s")
  return await("a save", function()
    local is_whole, world = pcall(function() return rules:load(support.read(save_path)) end)
    return is_whole and world
  end)
end

-- An XWD file ends with its pixels, four bytes each. The screen is as large as the window.
local function count_pixels(left, top, width, height, red, green, blue)
  local screen, count = support.read(framebuffer):sub(-1000 * 560 * 4), 0
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      local b, g, r = screen:byte((y * 1000 + x) * 4 + 1, (y * 1000 + x) * 4 + 3)
      count = count + (math.abs(r - red) + math.abs(g - green) + math.abs(b - blue) < 12 and 1 or 0)
    end
  end
  return count
end

local function shows_tunnel(x, y)
  return count_pixels(x * CELL, y * CELL, CELL, CELL, 194, 158, 107) > 100
end

test("the window shows the warren", function()
  await("the first frame", function() return shows_tunnel(11, 4) end)
  assert(not shows_tunnel(8, 6))
  xdotool("%s key space key r", point_at(0, 0))
  equal(saved_world():digest(), game.begin(rules):digest())
end)

test("a click on a rabbit marks it and tells why", function()
  local function panel_ink() return count_pixels(710, 70, 280, 300, 245, 240, 230) end
  equal(panel_ink(), 0)
  xdotool("%s click 1", point_at(12, 6))
  await("the explanation", function() return panel_ink() > 100 end)
  assert(count_pixels(12 * CELL, 6 * CELL, CELL, CELL, 255, 217, 77) > 100)
end)

test("dragging orders digging, and the right button calls it off", function()
  drag(1, { 8, 7, 8, 12 })
  equal(#saved_world():orders(), 6)
  drag(3, { 8, 12, 8, 10 })
  equal(#saved_world():orders(), 3)
end)

test("a good plan fills the larder before the frost", function()
  drag(1, { 8, 6, 7, 6 })
  drag(1, { 8, 10, 8, 11, 11, 11 })
  drag(1, { 7, 9, 3, 9 })
  drag(1, { 14, 7, 15, 7, 15, 10, 16, 10 })
  drag(1, { 15, 11, 15, 12 })
  drag(1, { 2, 9, 2, 4 })
  drag(1, { 7, 11, 6, 11, 6, 13 })
  drag(1, { 16, 9, 21, 9, 21, 7, 20, 7 })
  xdotool("key f key space")
  local world = await("the end", function()
    local world = saved_world()
    return game.outcome(world) and world
  end)
  equal({ game.outcome(world), world:town().population }, { "won", 3 })
  world:audit()
  assert(shows_tunnel(8, 8))
end)

test("a save is loaded in place of a new game", function()
  local won = saved_world():digest()
  xdotool("key space key r")
  await("the new game", function() return not shows_tunnel(8, 8) end)
  xdotool("key l")
  await("the loaded game", function() return shows_tunnel(8, 8) end)
  equal(saved_world():digest(), won)
end)

test("rabbits leave the rain, and a warren left alone is lost", function()
  local world = game.begin(rules)
  local rabbit = world:find("Sorrel")
  world:step(1200)
  world:move({ target = rabbit, to = { 2, 0 } })
  world:step(70)
  assert(world:why(rabbit):find("^Getting out of the rain: "), world:why(rabbit))
  world:step(game.frost_tick)
  equal(game.outcome(world), "lost")
end)

support.finish()
