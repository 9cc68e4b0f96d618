---@meta
-- The part of thorp.raw that is not generated. src/module.c and src/callbacks.c describe it.

---@class thorp.raw.poses

---@class thorp.raw.inspector

---@class thorp.raw.handwritten
---@field pose_declaration string
---@field poses_read fun(world: thorp.raw.world, buffer: thorp.raw.poses?): thorp.raw.poses, integer
---@field poses_get fun(buffer: thorp.raw.poses, index: integer): thorp.raw.pose
---@field poses_position fun(buffer: thorp.raw.poses, index: integer): number, number, integer, integer
---@field steward_play fun(world: thorp.raw.world)
---@field inspector_serve fun(open: thorp.raw.inspector?, world: thorp.raw.world, port: integer): thorp.raw.inspector, string
---@field inspector_destroy fun(inspector: thorp.raw.inspector)
---@field set_dispatcher fun(dispatcher: function)
---@field rules_add_condition fun(rules: thorp.raw.rules, name: string, number: integer)
---@field rules_add_action fun(rules: thorp.raw.rules, name: string, number: integer, length: integer, version: integer)
