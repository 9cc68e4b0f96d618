-- Where all creatures are, in a buffer that is filled again each frame.
local raw = require("thorp.raw")

---@class thorp.Pose : thorp.raw.pose
---@field type string
---@field animation string?
---@field indoors boolean

---@class thorp.Poses
---@field count integer
---@field private buffer thorp.raw.poses
---@field private pointer any the same, for LuaJIT's FFI
---@field private content thorp.Content
local Poses = {}
Poses.__index = Poses

local has_ffi, ffi = pcall(require, "ffi")
local pointer_type = has_ffi and jit and ffi.typeof(("const %s *"):format(raw.pose_declaration))
local forms = { type = "kinds", animation = "animations", indoors = "flag" }

---@param world thorp.raw.world
---@param content thorp.Content
---@param self thorp.Poses?
---@return thorp.Poses
function Poses.read(world, content, self)
  if self ~= nil and getmetatable(self) ~= Poses then
    error("only what poses() has returned can be filled again", 3)
  end
  self = self or setmetatable({}, Poses)
  local buffer, count = raw.poses_read(world, self.buffer)
  if pointer_type and buffer ~= self.buffer then
    self.pointer = ffi.cast(pointer_type, buffer)
  end
  self.buffer, self.count, self.content = buffer, count, content
  return self
end

---@param poses thorp.Poses
---@param index integer
local function check(poses, index)
  if not (index >= 1 and index <= poses.count) then
    error(("there is no pose %s among %d"):format(index, poses.count), 3)
  end
end

---A creature's place in cells, with the fraction of its step. This makes no garbage.
---@param index integer from 1 to `count`
---@return number x
---@return number y
---@return integer id
---@return integer floor
function Poses:position(index)
  check(self, index)
  if not pointer_type then
    return raw.poses_position(self.buffer, index)
  end
  local pose = self.pointer[index - 1]
  local at, share = pose.at, pose.stride / 256
  local id = tonumber(pose.id) --[[@as integer]]
  return at.x + (pose.next.x - at.x) * share, at.y + (pose.next.y - at.y) * share, id, at.floor
end

---@param index integer from 1 to `count`
---@return thorp.Pose
function Poses:get(index)
  check(self, index)
  return self.content:dress(raw.poses_get(self.buffer, index), forms)
end

return Poses
