-- What may not be done while the engine is waiting for a callback to return.

---How many callbacks are running, and how many of those are conditions.
local guard = { callbacks = 0, conditions = 0 }

---@param deed string
function guard.outside_callbacks(deed)
  if guard.callbacks > 0 then
    error(("an action or condition cannot %s"):format(deed), 3)
  end
end

function guard.outside_conditions()
  if guard.conditions > 0 then
    error("a condition may only read the world", 3)
  end
end

return guard
