-- Runs tests, and gives them the native program and a small town.
local support = { tests = {} }

function support.test(name, body)
  table.insert(support.tests, { name = name, body = body })
end

local function same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for key in pairs(a) do
    if not same(a[key], b[key]) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

local function shown(value)
  local parts = {}
  for key, member in pairs(type(value) == "table" and value or {}) do
    parts[#parts + 1] = key .. " = " .. shown(member)
  end
  return type(value) == "table" and "{" .. table.concat(parts, ", ") .. "}" or tostring(value)
end

function support.equal(found, wanted)
  if not same(found, wanted) then
    error(("expected %s, found %s"):format(shown(wanted), shown(found)), 2)
  end
end

function support.raises(words, body, ...)
  local returned, message = pcall(body, ...)
  if returned or not tostring(message):find(words, 1, true) then
    error(('expected an error with "%s", found %s'):format(words, returned and "none" or tostring(message)), 2)
  end
end

function support.read(path)
  local file = assert(io.open(path, "rb"))
  local bytes = file:read("*a")
  file:close()
  return bytes
end

function support.native_digest(arguments)
  local pipe = assert(io.popen('"$THORP" run --json ' .. arguments))
  local digest = pipe:read("*a"):match('"digest":"(%x+)"')
  pipe:close()
  return assert(digest, "thorp run failed")
end

function support.finish()
  local failed = 0
  for _, test in ipairs(support.tests) do
    local passed, message = xpcall(test.body, debug.traceback)
    if not passed then
      failed = failed + 1
      print(("FAILED: %s\n%s"):format(test.name, message))
    end
  end
  print(("%d passed, %d failed"):format(#support.tests - failed, failed))
  -- Closing the state runs every finalizer.
  os.exit(failed == 0, true)
end

return support
