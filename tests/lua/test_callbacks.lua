-- Actions and conditions in Lua. bindings/lua/test runs it against the installed module.
local support = require("support")
local thorp = require("thorp")
local test, equal, raises = support.test, support.equal, support.raises

-- A gnome who does `Act` and then `after`, whenever `Ready` holds.
local function open(action, ready, after)
  local goal = {
    name = "Try", cooldown = 100,
    selectors = { priority = "HIGHEST", conditions = { type = "Ready", level = 3 } },
    steps = { { ["do"] = "Act", power = 1.5, tags = { "a", "b" } }, after },
  }
  local content = {
    kinds = { { name = "gnome" } }, items = { { name = "pie" } }, attributes = { { name = "skill" } }, goals = { goal },
    buildings = { { name = "larder", door = false, storage = { capacity = 10, shared = true } } },
  }
  local rules = thorp.rules({
    mods = { { name = "test", files = { ["test.json"] = content } } },
    actions = { Act = action or { start = function() return thorp.PASS end } },
    conditions = { Ready = ready or function() return true end },
  })
  local world = rules:world({ scenario = { map = { size = { 16, 16 } } } })
  return world, world:spawn({ at = { 1, 1 } })
end

test("an action has its parameters, and its state goes through a save", function()
  local seen = {}
  local function count(call)
    equal({ call.parameters.power, call.parameters.tags }, { 1.5, { "a", "b" } })
    call.state.up, call.state.down = call.state.up + 1, call.state.down - 70000
    seen[#seen + 1] = call.state.down
    call.world:add_attribute({ target = call.creature, attribute = "skill", value = call.world:random(6, call.creature, "die") })
    return call.state.up < 3 and 10 or thorp.PASS
  end
  local world, gnome = open({ state = { "up", "down" }, start = count, wake = count })
  collectgarbage()
  world:step(15)
  local copy = world.rules:load(world:save())
  world:step(50)
  copy:step(50)
  equal(seen, { -70000, -140000, -210000, -210000 })
  equal(copy:digest(), world:digest())
  assert(world:attribute(gnome, "skill") >= 3)
end)

test("an action claims and walks, and the engine's next action uses its claim", function()
  local larder, refusal
  local world, gnome = open({
    start = function(call)
      refusal = { call:claim("source", { type = "goods", target = larder, item = "pie", amount = 9 }) }
      assert(call:claim("source", { type = "goods", target = larder, item = "pie", amount = 2 }))
      return call:walk(larder, 1)
    end,
  }, nil, "pick_up")
  larder = world:place({ type = "larder", at = { 9, 9 }, stock = { pie = 3 } })
  world:step(20)
  local claim = world:slot(gnome, "source")
  equal({ claim.type, claim.target, claim.item, claim.amount }, { "goods", larder, "pie", 2 })
  equal({ refusal[1], type(refusal[2]) }, { false, "string" })
  world:step(600)
  equal(world:stock(gnome, "pie"), 2)
end)

test("cancel hears of an action that is cut short, but not of its world's end", function()
  local cancelled = {}
  local action = { start = function() return 100 end, cancel = function(call) table.insert(cancelled, call.creature) end }
  local world, gnome = open(action)
  world:spawn({ at = { 2, 2 } })
  world:step(5)
  world:remove({ target = gnome })
  world:step()
  world:destroy()
  equal(cancelled, { gnome })
end)

test("a condition gives its reason", function()
  local world, gnome = open(nil, function(w, subject, parameters)
    return false, ("%s is below level %d"):format(w:entity(subject).type, parameters.level)
  end)
  world:step(5)
  assert(world:explain(gnome).goals[1].reason:find("gnome is below level 3"))
end)

test("an error in a callback is raised by the call that led to it, and the world goes on", function()
  local thrown, calls = {}, 0
  local world = open({ start = function()
    calls = calls + 1
    error(calls == 1 and thrown or "a later one")
  end })
  world:spawn({ at = { 2, 2 } })
  assert(select(2, pcall(world.step, world, 10)) == thrown)
  equal({ world:tick(), calls }, { 10, 2 })
  world:step(10)
  world:audit()

  local broken = false
  local other, gnome = open(nil, function() assert(not broken, "no idea") return true end)
  broken = true
  raises("no idea", other.step, other, 5)
  raises("no idea", other.explain, other, gnome)
  broken = false
  other:audit()
end)

test("a callback that misbehaves gets an error", function()
  local world, gnome
  local function fails(words, start, ready)
    local armed
    world, gnome = open(start and { state = { "n" }, start = start }, function(...) return not armed or armed(...) end)
    armed = ready
    raises(words, coroutine.wrap(world.step), world, 5)
    armed = nil
    world:audit()
  end
  fails("must return ticks", function() end)
  fails("result must be a whole number", function() return 0.5 end)
  fails("state must be a whole number", function(call) call.state.n = 2 ^ 31 return 1 end)
  fails("would be lost", function(call) call.state.m = 1 return 1 end)
  fails("cannot step", function() world:step() end)
  fails("cannot destroy a world", function() world:destroy() end)
  fails("cannot destroy rules", function(call) call.world.rules:destroy() end)
  fails("yield", function() coroutine.yield() end)
  fails("may only read", nil, function() world:remove({ target = gnome }) end)
  fails("too deeply", nil, function(w, subject) return w:explain(subject) end)
  raises("function called start", open, {})
end)

test("what a callback was lent cannot be used afterwards", function()
  local kept
  local world = open({ start = function(call)
    kept = call
    return coroutine.wrap(function() return #call.world:explain(call.creature).goals end)()
  end })
  world:step(5)
  raises("callback that has returned", kept.world.tick, kept.world)
  raises("callback that has returned", kept.walk, kept, { 3, 3 })
  kept.world:destroy()
  world:step(5)
end)

support.finish()
