-- Rules, worlds, commands and saves. bindings/lua/test runs it against the installed module.
local support = require("support")
local thorp = require("thorp")
local test, equal, raises = support.test, support.equal, support.raises

local rules = thorp.rules({ mods = { thorp.stock() } })
local scenario = {
  map = { size = { 32, 24 }, paint = { { rect = { 30, 2, 1, 1 }, terrain = "water" } } },
  start = { hour = 10 },
  buildings = {
    { id = "hut", type = "wood_house", at = { 4, 5 } },
    { id = "store", type = "barn", at = { 14, 4 }, stock = { berries = 200 } },
  },
  creatures = { { id = "Zoë 🌾", at = { 10, 20 }, home = "hut", needs = { FOOD = 20.5 }, carrying = { log = 2 } } },
}

test("the steward's town reaches the native digest, and saves pass both ways", function()
  local seed = "9223372036854775815"
  local digest = support.native_digest("--seed " .. seed .. " --ticks 30001 --replace --save native.thorp")
  local world = rules:world({ seed = seed, steward = true })
  local built
  for _, ticks in ipairs({ 0, 1, 749, 0, 29251 }) do
    for _, event in ipairs(world:step(ticks)) do
      built = event.type == "built" and event or built
    end
  end
  equal(world:digest(), digest)
  equal(world:entity(built.subject).type, built.name)
  local save = support.read("native.thorp")
  assert(world:save() == save and save:sub(1, 4) == "\40\181\47\253")

  local copy = thorp.rules({ save = save }):load(thorp.read_save("native.thorp"))
  copy:step(5000)
  copy:audit()
  world:save_file("lua.thorp", { replace = true })
  equal(copy:digest(), support.native_digest("--load lua.thorp --ticks 5000"))
  raises("lua.thorp", rules:world({ seed = 2 }).save_file, rules:world({ seed = 2 }), "lua.thorp")
end)

test("entities, terrain and the town are read with names", function()
  local world = rules:world({ scenario = scenario })
  local zoe, hut = world:entity(world:find("Zoë 🌾")), world:entity(world:find("hut"))
  equal({ zoe.kind, zoe.type, zoe.area, zoe.profession, zoe.load, zoe.home, zoe.workplace, zoe.x, zoe.y },
    { "creature", "citizen", { x = 10, y = 20, width = 1, height = 1, floor = 0 },
      "labourer", "log", hut.id, nil, 10, 20 })
  equal({ hut.state, hut.residents, hut.paused, hut.x, hut.y }, { "built", 1, false, 4, 5 })
  equal({ hut.entrance.x, hut.entrance.y }, world:explain(hut.id).entrance)
  equal(world:view({ 0, 18, 32, 6 }), { zoe })
  equal({ world:label(zoe.id), world:building_at({ 4, 5 }), world:find("nobody") }, { "Zoë 🌾", hut.id })
  equal({ world:need(zoe.id, "FOOD"), world:stock(nil, "berries"), world:inventory(zoe.id).log.count }, { 20.5, 200, 2 })
  equal(world:terrain({ 30, 2, 3, 1 }), { { "water", "ground", false } })
  equal({ #world:terrain(), world:terrain_at({ x = 30, y = 2 }), world:town().population }, { 24, "water", 1 })
  equal({ world:connected({ 0, 0 }, { 30, 2 }), world:line_is_open({ 0, 0 }, { 9, 0 }) }, { false, true })
  equal({ world:summary().population, world:overview().population }, { 1, 1 })
end)

test("a view holds every plant of a large map", function()
  local world, plants, count = rules:world(), {}, 0
  for _, thing in ipairs(world:view()) do
    plants[thing.id] = thing.kind == "plant" or nil
  end
  for id in world:each("plant") do
    count, plants[id] = count + 1, assert(plants[id]) and nil
  end
  assert(count > 1000 and not next(plants))
end)

test("poses agree with entities, grow with the town and make no garbage", function()
  local world = rules:world({ scenario = scenario })
  local poses = world:poses()
  for x = 0, 19 do
    world:spawn({ at = { x, 22 }, needs = { FOOD = 10 } })
  end
  world:step(37)
  equal({ world:poses(poses) == poses, poses.count }, { true, 21 })
  local between = 0
  for i = 1, poses.count do
    local x, y, id = poses:position(i)
    equal({ x, y, poses:get(i).type }, { world:entity(id).x, world:entity(id).y, "citizen" })
    between = between + (y % 1 > 0 and 1 or 0)
  end
  assert(between > 10 and #world:route(poses:get(2).id) > 5)
  for _, wrong in ipairs({ 0, 22, -1, 0 / 0 }) do
    raises("there is no pose", poses.position, poses, wrong)
  end
  local function garbage_of_frames()
    local before = collectgarbage("count")
    for _ = 1, 2000 do
      world:poses(poses)
      for i = 1, poses.count do
        poses:position(i)
      end
    end
    return collectgarbage("count") - before
  end
  collectgarbage("stop")
  -- The first rounds are LuaJIT's to compile.
  local kilobytes = math.min(garbage_of_frames(), garbage_of_frames(), garbage_of_frames())
  collectgarbage("restart")
  assert(kilobytes < 20, kilobytes)
end)

test("every command is a method of its own, and a refused one says why and changes nothing", function()
  local world = rules:world({ scenario = scenario })
  for name, method in pairs(require("thorp.commands")) do
    assert(world[name] == method, name)
  end
  local keys = { type = "wood_house", at = { x = 20, y = 12 } }
  equal(world:refusal("build", keys), nil)
  equal(world:entity(world:build(keys)).state, "site")
  local digest = world:digest()
  local reason, because = world:refusal("build", keys)
  raises(reason, world.build, world, keys)
  assert(#world:say(because) > 10)
  raises('did you mean "rotation"', world.build, world, { type = "barn", at = { 1, 1 }, rotaton = 1 })
  equal(world:digest(), digest)
  world:set_status({ target = "hut", status = rules:names("statuses")[1], hours = 2 })
  equal(world:status(world:find("hut"), rules:names("statuses")[1]), 1500)
end)

test("text and bytes cross unchanged", function()
  local world = rules:world({ scenario = scenario })
  local name = 'Zazie "Z" \\ [Ünal] 100%\t🌾'
  local id = world:spawn({ at = { 1, 1 }, id = name, carrying = {} })
  equal({ world:label(id), world:find(name) }, { name, id })
  world:set_chunk("mine", "a\0\255")
  equal(rules:load(world:save()):chunk("mine"), "a\0\255")
  world:set_chunk("mine", nil)
  equal(world:chunk("mine"), nil)
end)

test("definitions have their defaults, and reasons are said in any language", function()
  local pack = { translations = { de = { items = { log = "Stamm" }, ["reason.no-path"] = "es gibt keinen Weg" } } }
  local own = thorp.rules({ mods = { thorp.stock(), { name = "mine", files = {
    ["de.json"] = pack, ["kinds.json"] = '{"kinds": [{"name": "newt", "odd": 1}]}' } } } })
  equal({ own:definition("kinds", "newt").speed, own:definition("calendar").ticks_per_hour }, { 2.5, 750 })
  equal({ own:definition("kinds", "nothing"), own:text("items", "log", "de") }, { nil, "Stamm" })
  equal(own:world({ scenario = scenario }):say({ code = "no-path" }, { language = "de" }), "Es gibt keinen Weg.")
  equal(#own:warnings(), 1)
  local with_newt = own:world({ scenario = scenario })
  with_newt:spawn({ kind = "newt", at = { 1, 1 } })
  raises("newt", rules.load, rules, with_newt:save())
  assert(select(2, rules:load_dropping(with_newt:save())):find("newt"))
end)

test("steps answer the inspector, until the world is destroyed", function()
  local world = rules:world({ scenario = scenario })
  local ada = world:spawn({ at = { 1, 1 }, name = "Ada" })
  local fetch = ("curl --silent --max-time 60 --noproxy '*' '%swhy?id=%d'"):format(world:inspect(), ada)
  os.remove("answer")
  os.execute(("(%s >partial; mv partial answer) &"):format(fetch))
  repeat
    world:step(0)
  until pcall(support.read, "answer")
  assert(support.read("answer"):find('"name":"Ada"', 1, true))
  world:destroy()
  equal(io.popen(fetch .. "; echo $?"):read("*a"), "7\n") -- curl's status for a refused connection
end)

test("all mistakes in content come with their places", function()
  local files = { ["a.json"] = '{"items": [\n  {"name": "x", "weight": "heavy"}]}', ["b.json"] = "{oops}" }
  for _, place in ipairs({ "a.json:2:27: error", "b.json:1:2: error" }) do
    raises(place, thorp.rules, { mods = { thorp.stock(), { name = "mine", files = files } } })
  end
  raises("missing", thorp.rules, { mods = { "missing" } })
  raises("mods must be a list", thorp.rules, { mods = thorp.stock() })
  raises("1 is not an option", thorp.rules, { thorp.stock() })
end)

test("a wrong type or a stale id is an error that names it", function()
  local world = rules:world({ scenario = scenario })
  local zoe, loop = world:find("Zoë 🌾"), {}
  loop[1] = loop
  raises("ticks must be a whole number", world.step, world, 0.5)
  raises("sides must be at most 16384", world.terrain, world, { 0, 0, 100000, 100000 })
  raises("id must be a whole number", world.entity, world, "hut")
  raises("id must be a whole number", world.entity, world, -1)
  raises("y must be a whole number", world.terrain_at, world, { 1, 2 ^ 40 })
  raises("label must be a string, not table", world.find, world, {})
  raises("zero byte", world.find, world, "hut\0")
  raises("unobtainium", world.stock, world, nil, "unobtainium")
  raises("type function", world.spawn, world, { at = print })
  raises("holds itself", world.spawn, world, { at = loop })
  raises("not a number", world.spawn, world, { at = { 1, 1 }, age = 1 / 0 })
  raises("seed must be", rules.world, rules, { seed = "-1" })
  raises("sead is not an option", rules.world, rules, { sead = 1 })
  raises("row 2", rules.world, rules, { terrain = { { "ground", "ground" }, { "ground" } } })
  raises("cut short", rules.load, rules, world:save():sub(1, 99))
  raises("handle of the type world", require("thorp.raw").world_tick, io.stdout)
  world:remove({ target = zoe })
  equal(world:entity(zoe), nil)
  raises("there is no entity", world.need, world, zoe, "FOOD")
  raises("there is no entity", world.stock, world, zoe, "log")
  raises("", world.move, world, { target = zoe, to = { 1, 1 } })
end)

test("every method survives any arguments, before and after its world is destroyed", function()
  local world = rules:world({ scenario = scenario })
  local values = { false, 0, -1, 0.5, 2 ^ 53, 2 ^ 31, world:find("hut"), "", "FOOD", {}, { 1, 1 },
    { -9, -9, 5, -5 }, print, world }
  local skipped = { destroy = true, __close = true, new = true, step = true, save_file = true, inspect = true }
  local calls = 0
  for round = 1, 2 do
    for name, method in pairs(getmetatable(world)) do
      for i = 0, (type(method) == "function" and not skipped[name]) and #values or -1 do
        for j = 0, #values, round == 1 and 1 or #values do
          calls = calls + 1
          pcall(method, world, values[i], values[j], values[j])
        end
      end
    end
    equal(pcall(world.audit, world), round == 1)
    world:destroy()
  end
  assert(calls > 5000)
  raises("this world has been destroyed", world.step, world)
end)

test("a world outlives its rules, and the collector frees both", function()
  local own = thorp.rules({ mods = { thorp.stock() } })
  local world = own:world({ scenario = scenario })
  own:destroy()
  own:destroy()
  raises("destroyed", own.world, own)
  world:step(1000)
  world:audit()
  local seen = setmetatable({ own, world, world.content }, { __mode = "v" })
  own, world = nil, nil -- luacheck: ignore 311
  collectgarbage()
  collectgarbage()
  equal(next(seen), nil)
end)

test("a delve is dug and read floor by floor", function()
  local delve = thorp.rules({ mods = { thorp.stock(), thorp.delve() } })
  local world = delve:world({ scenario = { map = { size = { 16, 16 }, floors = 3 }, start = { hour = 9 } } })
  local miner = world:spawn({ at = { 4, 4 } })
  world:dig({ rect = { 5, 4, 1, 1 }, into = "stairs" })
  world:dig({ rect = { 5, 4, 1, 1, 1 }, into = "stairs" })
  world:dig({ rect = { x = 6, y = 4, width = 2, height = 1, floor = 1 } })
  local last
  for _, event in ipairs(world:step(3000)) do
    last = event.type == "dug" and event.at or last
  end
  equal(last, { x = 7, y = 4, floor = 1 })
  equal({ world:terrain_at(last), world:terrain_at({ 7, 4 }), world:terrain(world:bounds(1))[5][6] },
    { "cave_floor", "ground", "stairs" })

  world:paint({ rect = { 2, 2, 3, 1 }, floor = 2, terrain = "cave_floor" })
  world:move({ target = miner, to = { x = 2, y = 2, floor = 2 } })
  local seen = world:view(world:bounds(2))[1]
  equal({ seen.y, seen.floor, seen.downed, world:poses():position(1) }, { 2, 2, false, 2, 2, miner, 2 })
  world:place_structure({ type = "bed", rect = { 3, 2, 1, 1, 2 } })
  local zone = world:zone({ rect = { 4, 2, 1, 1, 2 } })
  local pile = world:add_stock({ at = { 2, 2, 2 }, stock = { bed = 1 }, quality = 3 })
  world:step()
  local bed, lot = world:structures(world:bounds(2))[1], world:lots(pile)[1]
  equal({ bed.layer, world:room_at(bed.at).role, world:rooms(world:bounds(2))[1].cells, lot.item, lot.quality },
    { "furniture", "bedroom", 3, "bed", 3 })
  equal(world:zone_cells(world:bounds(2)),
    { { zone = zone, at = { x = 4, y = 2, floor = 2 }, purpose = "stockpile", priority = 0, owner = 0 } })
  raises("there is no floor 3", world.dig, world, { rect = { 1, 1, 1, 1, 3 } })
  raises("y must be", world.terrain_at, world, { 7, 65540 })
end)

support.finish()
