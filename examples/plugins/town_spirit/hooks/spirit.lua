-- A rule that reacts to events. Good and bad news move the town's spirit, which fades by a point a
-- day. The neighbours also bring a gift to each newborn's house. spirit.c does the same in C.
local BIRTH, BUILDING, DEATH = 2, 1, -4
local NOTABLE = 4 -- beyond this, either way, spirit.json changes how people work
local UTMOST = 10
local SMALLEST_GIFT = 5

---@param worth integer
local function add_news(worth)
  local before = thorp.attribute(thorp.TOWN, "spirit")
  local spirit = math.max(-UTMOST, math.min(before + worth, UTMOST))
  thorp.commands.set_attribute { attribute = "spirit", value = spirit }
  if math.abs(before) <= NOTABLE and math.abs(spirit) > NOTABLE then
    thorp.post(spirit > 0 and "high" or "low")
  end
end

thorp.on_hour(function()
  local spirit = thorp.attribute(thorp.TOWN, "spirit")
  if thorp.town.hour == 0 and spirit ~= 0 then
    add_news(spirit > 0 and -1 or 1)
  end
end)

---@param baby integer
local function bring_gift(baby)
  local entity = thorp.entity(baby)
  if entity and entity.home then
    local berries = SMALLEST_GIFT + thorp.random(SMALLEST_GIFT)
    thorp.commands.add_stock { target = entity.home, stock = { berries = berries } }
  end
end

thorp.on_event(function(event)
  if event.type == "born" then
    bring_gift(event.subject)
    add_news(BIRTH)
  elseif event.type == "built" then
    add_news(BUILDING)
  elseif event.type == "death" and event.detail == "citizen" then
    add_news(DEATH)
  end
end)
