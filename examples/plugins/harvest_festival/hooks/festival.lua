-- A festival on one autumn evening, if there is food to spare: a condition that says whether it is
-- on, and an action that cheers a dancer by how many others dance. festival.c does the same in C.
local FESTIVAL_MONTH, FIRST_HOUR, LAST_HOUR = 7, 15, 21
local FOOD_PER_HEAD = 20
local MOST_JOY = 25

local WHY = {
  waiting = "it is not the evening of the harvest festival",
  held = "the harvest festival is on",
  called_off = "there is too little food for a festival",
}

local town = thorp.town
local state = thorp.state { festival = "waiting", dancers = 0, year_judged = -1 }

thorp.on_start(function()
  state.dancers = 0 -- a change of content ends every dance
end)

thorp.on_hour(function()
  if town.month ~= FESTIVAL_MONTH or town.hour >= LAST_HOUR then
    state.festival = "waiting"
  elseif town.hour >= FIRST_HOUR and town.year ~= state.year_judged then
    state.year_judged = town.year
    local plenty = thorp.stock(thorp.TOWN, "food") >= town.population * FOOD_PER_HEAD
    state.festival = plenty and "held" or "called_off"
    thorp.post(plenty and "began" or "called_off")
  end
end)

thorp.condition("FESTIVAL", function()
  return state.festival == "held", WHY[state.festival]
end)

---@param creature integer
---@param joy integer
local function cheer(creature, joy)
  local now = thorp.need(creature, "HAPPINESS")
  if now then
    local value = math.min(math.floor(now) + math.min(joy, MOST_JOY), 100)
    thorp.commands.set_need { target = creature, need = "HAPPINESS", value = value }
  end
end

local function leave_the_floor()
  state.dancers = state.dancers - 1
end

thorp.action("Dance", function(creature, _, step, parameters)
  if step == 0 then
    state.dancers = state.dancers + 1
  end
  if step < (parameters.rounds or 3) then
    local round = 1 + town.ticks_per_hour // 4
    return round + thorp.random(round)
  end
  cheer(creature, 8 + 2 * state.dancers)
  leave_the_floor()
  return thorp.PASS
end, leave_the_floor)
