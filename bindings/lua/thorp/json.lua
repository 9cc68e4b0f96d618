-- Writes Lua values as JSON, for commands, scenarios and content.
local DEEPEST = 64

---@param text string
---@return string
local function quoted(text)
  return '"' .. text:gsub("[^ !#-Z%[%]^-\255]", function(character)
    return ("\\u%04x"):format(character:byte())
  end) .. '"'
end

---@param number number
---@return string
local function spelt(number)
  if number ~= number or math.abs(number) == math.huge then
    error(("%s is not a number that Thorp can take"):format(number), 0)
  end
  if number % 1 == 0 and math.abs(number) < 2 ^ 63 then
    return ("%d"):format(number)
  end
  -- Fifteen digits give back the decimal that was typed. A locale may have made its point a comma.
  return (("%.15g"):format(number):gsub(",", "."))
end

---A table is a list if it has an element 1, and null if it is empty. Keys are sorted, so that the
---text is the same in every run.
---@param value any
---@param depth integer
---@return string
local function write(value, depth)
  local kind = type(value)
  if kind == "string" then
    return quoted(value)
  elseif kind == "number" then
    return spelt(value)
  elseif kind == "boolean" then
    return tostring(value)
  elseif kind ~= "table" then
    error(("Thorp takes strings, numbers, booleans and tables, not a value of the type %s"):format(kind), 0)
  elseif depth > DEEPEST then
    error("a table holds itself, or is nested too deeply", 0)
  end
  local is_list, keys, parts = value[1] ~= nil, {}, {}
  for key in pairs(value) do
    if type(key) ~= (is_list and "number" or "string") then
      error(("a table must be a list or have only strings as keys, but one has the key %s"):format(key), 0)
    end
    keys[#keys + 1] = key
  end
  table.sort(keys)
  for i, key in ipairs(keys) do
    parts[i] = is_list and write(value[i], depth + 1) or quoted(key) .. ":" .. write(value[key], depth + 1)
  end
  if #parts == 0 and depth > 1 then
    return "null"
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(parts, ","))
end

---@param document string|table a string is JSON already
---@return string
return function(document)
  return type(document) == "string" and document or write(document, 1)
end
