-- Actions and conditions that are written in Lua.
local World = require("thorp.world")
local guard = require("thorp.guard")
local raw = require("thorp.raw")
local records = require("thorp.records")

---Returns the ticks until `wake` is due, thorp.PASS, thorp.FAIL, or what `call:walk` returned.
---@alias thorp.ActionStep fun(call: thorp.ActionCall): integer

---@class thorp.Action
---@field start thorp.ActionStep
---@field wake thorp.ActionStep? without it, the action passes after its wait
---@field cancel fun(call: thorp.ActionCall)? hears that the action was cut short
---@field state string[]? the names of whole numbers that start at 0 and are saved with the world
---@field version integer? raise it when the meaning of `state` changes

---Returns whether it holds, and may add why, as a clause in lower case.
---@alias thorp.Condition fun(world: thorp.World, subject: integer, parameters: table): boolean?, string?

---What an action receives. It and its `world` are good until the action returns.
---@class thorp.ActionCall
---@field world thorp.World
---@field creature integer
---@field job integer? the one that the creature holds
---@field target integer? an order's "on", or else what the job is at
---@field parameters table the action as the content wrote it
---@field state table<string, integer>
---@field package handle thorp.raw.action_call
local Call = {}
Call.__index = Call

---Sets off, and gives what the action is to return. `wake` is then called on arrival.
---@param to integer|thorp.Place an entity or a cell
---@param within integer? cells of it
---@return integer
function Call:walk(to, within)
  guard.outside_conditions()
  if type(to) == "table" then
    return raw.action_walk(self.handle, 0, to, within or 0)
  end
  return raw.action_walk(self.handle, to, { 0, 0 }, within or 0)
end

---Puts a claim into a slot, for later actions. False and a reason if it cannot be promised.
---@param slot string
---@param claim thorp.Claim? nil empties the slot
---@return boolean
---@return string?
function Call:claim(slot, claim)
  guard.outside_conditions()
  local content = self.world.content
  local refusal = raw.action_claim(self.handle, slot, claim and {
    type = records.claim_types[claim.type] or error(("%s is no type of claim"):format(tostring(claim.type)), 2),
    item = claim.item and content:number("items", claim.item),
    facility = claim.facility and content:number("facilities", claim.facility),
    target = claim.target,
    amount = claim.amount,
    at = claim.at,
  })
  return not refusal, refusal
end

-- By the number that the engine knows. Their content keeps them alive.
local registered, last_number = setmetatable({}, { __mode = "v" }), 0
-- A callback may ask the world something that calls another, but not without end.
local DEEPEST = 4

local function act(entry, phase, world, creature, parameters, handle, job, target, numbers)
  local step, state = entry[phase], {}
  if not step then
    return raw.ACTION_PASS, numbers
  end
  for i, name in ipairs(entry.state) do
    state[name] = numbers[i]
  end
  local call = setmetatable({
    world = world, creature = creature, job = job ~= 0 and job or nil, target = target ~= 0 and target or nil,
    parameters = parameters or {}, state = state, handle = handle,
  }, Call)
  local result = step(call)
  for i, name in ipairs(entry.state) do
    numbers[i] = call.state[name]
  end
  for name in pairs(call.state) do
    if not entry.has_state[name] then
      error(('the action %s sets "%s", which its state does not list, so it would be lost'):format(entry.name, name), 0)
    end
  end
  if phase ~= "cancel" and type(result) ~= "number" then
    error(("the action %s must return ticks, thorp.PASS or thorp.FAIL, not %s"):format(entry.name, type(result)), 0)
  end
  return phase == "cancel" and raw.ACTION_PASS or result, numbers
end

local function judge(entry, _, world, subject, parameters)
  local holds, reason = entry.holds(world, subject, parameters or {})
  return holds, reason or ("%s %s"):format(entry.name, holds and "holds" or "does not hold")
end

raw.set_dispatcher(function(number, phase, world, ...)
  if guard.callbacks >= DEEPEST then
    error("actions and conditions call one another too deeply", 0)
  end
  local entry, callbacks, conditions = registered[number], guard.callbacks, guard.conditions
  guard.callbacks, guard.conditions = callbacks + 1, conditions + (entry.holds and 1 or 0)
  local returned, answer, more =
    pcall(entry.holds and judge or act, entry, phase, World.new(entry.content, world, false), ...)
  guard.callbacks, guard.conditions = callbacks, conditions
  if not returned then
    error(answer, 0)
  end
  return answer, more
end)

---@param entry { content: thorp.Content }
---@return integer
local function register(entry)
  last_number = last_number + 1
  registered[last_number] = entry
  table.insert(entry.content.callbacks, entry)
  return last_number
end

local callbacks = {}

---@param content thorp.Content
---@param name string
---@param action thorp.Action
function callbacks.add_action(content, name, action)
  if type(action) ~= "table" or type(action.start) ~= "function" then
    error(("the action %s must be a table with a function called start"):format(name), 0)
  end
  local entry = { content = content, name = name, state = {}, has_state = {} }
  entry.start, entry.wake, entry.cancel = action.start, action.wake, action.cancel
  for i, field in ipairs(action.state or {}) do
    entry.state[i], entry.has_state[field] = field, true
  end
  raw.rules_add_action(content.handle, name, register(entry), #entry.state, action.version or 0)
end

---@param content thorp.Content
---@param name string
---@param holds thorp.Condition
function callbacks.add_condition(content, name, holds)
  if type(holds) ~= "function" then
    error(("the condition %s must be a function"):format(name), 0)
  end
  raw.rules_add_condition(content.handle, name, register({ content = content, name = name, holds = holds }))
end

return callbacks
