-- Finished rules in the engine, which a Rules object and the worlds under it share.
local raw = require("thorp.raw")

---@class thorp.Content
---@field handle thorp.raw.rules
---@field users integer
---@field sections table<string, string[]>
---@field callbacks table[] kept alive here
---@field rules thorp.Rules
local Content = {}
Content.__index = Content

---@return thorp.Content
function Content.new()
  return setmetatable({ handle = raw.rules_create(), users = 1, sections = {}, callbacks = {} }, Content)
end

function Content:release()
  self.users = self.users - 1
  if self.users == 0 then
    raw.rules_destroy(self.handle)
  end
end

---A definition's number is its place in this list, so 0 has no name.
---@param section string
---@return string[]
function Content:names(section)
  if not self.sections[section] then
    local names = {}
    for i = 1, raw.rules_count(self.handle, section) do
      names[i] = raw.rules_name(self.handle, section, i)
    end
    self.sections[section] = names
  end
  return self.sections[section]
end

---@param section string
---@param name string
---@return integer
function Content:number(section, name)
  local number = raw.rules_find(self.handle, section, name)
  if number == 0 then
    error(('the content has no "%s" among its %s'):format(name, section), 0)
  end
  return number
end

---Turns a raw struct's fields into what Lua expects. `forms` gives for each its section, or "id"
---for one that is nil instead of 0, or "flag", or its words by number.
---@param struct table?
---@param forms table<string, string|table>
---@return any
function Content:dress(struct, forms)
  if struct then
    for field, form in pairs(forms) do
      local value = struct[field]
      if form == "flag" then
        struct[field] = value ~= 0
      elseif form == "id" then
        struct[field] = value ~= 0 and value or nil
      elseif type(form) == "table" then
        struct[field] = form[value]
      else
        struct[field] = self:names(form)[value]
      end
    end
  end
  return struct
end

return Content
