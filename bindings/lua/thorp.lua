-- Thorp, a colony-simulation engine, for LuaJIT and Lua 5.4.
local Rules = require("thorp.rules")
local raw = require("thorp.raw")

local thorp = {
  version = raw.version(),
  PASS = raw.ACTION_PASS,
  FAIL = raw.ACTION_FAIL,
  rules = Rules.new,
  read_save = raw.save_read,
}

---The stock town. List it first among the mods.
---@return thorp.Mod
function thorp.stock()
  return (require("thorp.stock"))
end

---A fortress of several floors. List it after the stock town.
---@return thorp.Mod
function thorp.delve()
  return (require("thorp.delve"))
end

return thorp
