-- A script with a hook, a condition and an action. goals/whistle.json uses the last two.
-- The game reloads it when you save it. ../.schemas/thorp.lua describes all that it can call.

-- Thorp saves this table with the town. Nothing else can change from one call to the next.
local state = thorp.state { tunes_today = 0 }

thorp.on_hour(function()
  if thorp.town.hour == 0 then
    state.tunes_today = 0
  end
end)

thorp.condition("QUIET_DAY", function(_, parameters)
  local why = "the town has heard " .. state.tunes_today .. " tunes today"
  return state.tunes_today < (parameters.most or 3), why
end)

thorp.action("Whistle", function(creature, _, step)
  if step == 0 then
    state.tunes_today = state.tunes_today + 1
    return 100 + thorp.random(100) -- ticks until step 1
  end
  print("creature", creature, "has whistled a tune")
  thorp.commands.set_status { target = creature, status = "limber", hours = 2 }
  return thorp.PASS
end)
