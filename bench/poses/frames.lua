-- Times frames of one tick and every creature's position, from LuaJIT and from C by turns, on twins.
-- Usage: luajit frames.lua SAVE LIBRARY, where LIBRARY is built from frames.c.
local ffi = require("ffi")
local thorp = require("thorp")

local TURNS, FRAMES = 60, 100
local save_path, library = ...
local save = thorp.read_save(save_path)

ffi.cdef([[
  int32_t thorp_rules_create(const void *allocator, void **out, void *error);
  int32_t thorp_rules_add_save(void *rules, const void *save, size_t size, void *error);
  int32_t thorp_rules_finish(void *rules, void *error);
  int32_t thorp_world_load(const void *def, const void *save, size_t size, void **out, void *error);
  int64_t poses_bench_frames(void *world, int32_t frames);
]])
local c = ffi.load(library)

-- The library has an engine of its own, so the twin is loaded there.
local function load_twin()
  local out = ffi.new("void *[1]")
  assert(c.thorp_rules_create(nil, out, nil) == 0 and c.thorp_rules_add_save(out[0], save, #save, nil) == 0)
  assert(c.thorp_rules_finish(out[0], nil) == 0)
  local def = ffi.new("struct { uint32_t size; void *rules; uint64_t seed; }", 24, out[0])
  assert(c.thorp_world_load(def, save, #save, out, nil) == 0)
  return out[0]
end

local twin, world = load_twin(), thorp.rules({ save = save }):load(save)
local poses = world:poses()

local function frames_in_lua()
  local sum = 0
  for _ = 1, FRAMES do
    world:step()
    world:poses(poses)
    for i = 1, poses.count do
      local x, y = poses:position(i)
      sum = sum + (x + y)
    end
  end
  return sum * 256
end

local function frames_in_c()
  return tonumber(c.poses_bench_frames(twin, FRAMES))
end

local sides = { { run = frames_in_c, seconds = 0 }, { run = frames_in_lua, seconds = 0 } }
for turn = 1, TURNS do
  for place = 1, 2 do
    local side, began = sides[1 + (turn + place) % 2], os.clock()
    side.sum = side.run()
    side.seconds = side.seconds + os.clock() - began
  end
  assert(sides[1].sum == sides[2].sum, "the two saw different positions")
end

local to_milliseconds = 1000 / (TURNS * FRAMES)
print(("%d creatures, %d frames: C %.3f ms, LuaJIT %.3f ms, ratio %.3f"):format(poses.count, TURNS * FRAMES,
  sides[1].seconds * to_milliseconds, sides[2].seconds * to_milliseconds, sides[2].seconds / sides[1].seconds))
